function valueOf(field) {
  const { type, value, dataset } = field;
  if (type === "checkbox")
    return field.hasAttribute("value") ? (field.checked ? value : null) : field.checked;
  if (type === "select-multiple") return [...field.selectedOptions].map((option) => option.value);
  if (dataset.dtype === "Boolean") return value === "true";
  if (dataset.dtype === "Number" || (!dataset.dtype && ["number", "range"].includes(type)))
    return value === "" ? null : Number(value);
  return value.trim();
}

/** `object` is flat. Fields that share a name give an array, with null for an unticked box; one alone gives no array. */
export class FormDataExtended extends FormData {
  object = {};

  constructor(form, { disabled = false, readonly = true } = {}) {
    super();
    const counts = (field) =>
      field.name &&
      field.matches("input, select, textarea") &&
      (disabled || !field.matches(":disabled")) &&
      (readonly || !field.readOnly);
    const fields = [...form.querySelectorAll("[name]")].filter(counts);
    for (const name of new Set(fields.map((field) => field.name))) {
      const group = fields.filter((field) => field.name === name);
      const picked = group.find((field) => field.checked);
      if (group[0].type === "radio") this.object[name] = picked ? valueOf(picked) : null;
      else this.object[name] = group.length > 1 ? group.map(valueOf) : valueOf(group[0]);
      this.set(name, this.object[name]);
    }
  }
}
