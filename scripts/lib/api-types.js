// Writes the API's type as one file that imports nothing, so that its user needs neither Foundry's types nor valibot.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { format } from "oxfmt";
import ts from "typescript";
import { ROOT } from "./run.js";

const { config } = ts.readConfigFile(join(ROOT, "tsconfig.json"), ts.sys.readFile);
const { options } = ts.parseJsonConfigFileContent(config, ts.sys, ROOT);
const entry = join(ROOT, "src/api.ts");
const program = ts.createProgram([entry, join(ROOT, "src/foundry/declarations.d.ts")], options);
const checker = program.getTypeChecker();

/** The language's own types that the API uses. */
const GENERICS = ["Array", "ReadonlyArray", "Iterable", "Promise"];

/** The text of each type that keeps its name, by that name. */
const named = new Map();
const names = new Map();

const filesOf = (symbol) => (symbol?.declarations ?? []).map((node) => node.getSourceFile());
const isOurs = (symbol) => filesOf(symbol).some(({ fileName }) => !fileName.includes("/node_modules/"));

function commentOf(symbol) {
  const text = ts.displayPartsToString(symbol.getDocumentationComment(checker));
  return text && isOurs(symbol) ? `/** ${text} */\n` : "";
}

function signatureOf(signature) {
  const parameters = signature.parameters.map((parameter) => {
    const { valueDeclaration: node, name } = parameter;
    const mark = checker.isOptionalParameter(node) ? "?" : "";
    return `${node.dotDotDotToken ? "..." : ""}${name}${mark}: ${print(checker.getTypeOfSymbol(parameter))}`;
  });
  return `((${parameters.join(", ")}) => ${print(signature.getReturnType())})`;
}

function objectOf(type) {
  const fields = type.getProperties().map((field) => {
    const mark = field.flags & ts.SymbolFlags.Optional ? "?" : "";
    return `${commentOf(field)}${JSON.stringify(field.name)}${mark}: ${print(checker.getTypeOfSymbol(field))};`;
  });
  const indexes = checker
    .getIndexInfosOfType(type)
    .map((index) => `[key: ${print(index.keyType)}]: ${print(index.type)};`);
  return `{\n${[...fields, ...indexes].join("\n")}}`;
}

function spellOut(type) {
  const { symbol, flags } = type;
  if (flags & ts.TypeFlags.Any) throw new Error("The API's type has an any in it.");
  if (type.isUnion()) {
    // `origin` is the union as it was written, with its names.
    const members = (type.origin?.isUnion() ? type.origin : type).types.map(print);
    return `(${members.join(" | ").replace("false | true", "boolean")})`;
  }
  if (type.isIntersection()) return `(${type.types.map(print).join(" & ")})`;
  if (!(flags & ts.TypeFlags.Object)) return checker.typeToString(type);
  if (checker.isTupleType(type))
    return `(readonly [${checker.getTypeArguments(type).map(print).join(", ")}])`;
  if (symbol?.flags & (ts.SymbolFlags.Interface | ts.SymbolFlags.Class) && !isOurs(symbol)) {
    if (GENERICS.includes(symbol.name)) return `${symbol.name}<${print(checker.getTypeArguments(type)[0])}>`;
    throw new Error(`The API's type has ${symbol.name} in it, which its user may not have.`);
  }
  const [signature] = type.getCallSignatures();
  return signature ? signatureOf(signature) : objectOf(type);
}

/** An interface or an alias of ours keeps its name, unless it is generic or another has taken the name. */
function print(type) {
  if (names.has(type)) return names.get(type);
  const symbol = type.aliasSymbol ?? (type.isClassOrInterface() ? type.symbol : undefined);
  if (!isOurs(symbol) || type.aliasTypeArguments || named.has(symbol.name)) return spellOut(type);
  names.set(type, symbol.name);
  named.set(symbol.name, "");
  named.set(symbol.name, `${commentOf(symbol)}export type ${symbol.name} = ${spellOut(type)};\n`);
  return symbol.name;
}

const api = checker.tryGetMemberInModuleExports(
  "api",
  checker.getSymbolAtLocation(program.getSourceFile(entry)),
);
const head = `${commentOf(api)}export type BrazenApi = ${print(checker.getTypeOfSymbol(api))};\n`;
const { code } = await format("api.d.ts", [head, ...named.values()].join("\n"));
mkdirSync(join(ROOT, "dist"), { recursive: true });
writeFileSync(join(ROOT, "dist/api.d.ts"), code);
