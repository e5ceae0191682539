_id: brazenmanual0000
_key: "!journal!brazenmanual0000"
name: Brazen Manual
ownership:
  default: 2
# The build puts the page of docs/ with each of these names in its place.
pages: [heist, start, bluff, crew, d20, disguise, cards, site, plans, debrief, sheets, trust, languages]
