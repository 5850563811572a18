// The viewer's fixed words. A host may replace any of them.

export const ENGLISH = {
  /** For the engine's legend labels, captions and headings. @type {Record<string, string>} */
  phrases: {},

  tick: "{0} tick",
  ticks: "{0} ticks",
  step: "{0} step",
  steps: "{0} steps",
  s: "{0} s",
  min: "{0} min",
  h: "{0} h",
  onePerson: "{0} person",
  manyPeople: "{0} people",

  map: "The map. The arrow keys move a cursor from cell to cell, and Escape puts it away.",
  zoomIn: "Zoom in",
  zoomOut: "Zoom out",
  fit: "Fit",
  fitLabel: "Fit the whole map",
  floorChoice: "Floor",
  floorNumber: "Floor {0}",
  north: "N",
  squares: "shown in squares of {0} × {0}",
  play: "Play",
  pause: "Pause",
  back: "Step back",
  forward: "Step on",
  time: "Time",
  typeTime: "Type a time",
  timeHint: "Write a time as in {0}",
  speed: "Speed",
  notYetReached: "pale: not reached yet",
  notYetCutOff: "pale: not cut off yet",
  hazardFront: "the hazard’s front",
  cutOffFront: "being cut off now",
  startMark: "start",
  playKeys: "Space: play · ← →: step · Home, End: jump",
  viewKeys: "Drag or Shift + arrows: pan · wheel, + −: zoom · 0: fit · ↑ ↓: cell cursor",
  floorKeys: "Page Up, Page Down: floor",
  touchHelp: "Touch: tap a cell or a person to read it, drag to pan, pinch to zoom",
  readoutHint: "Tap a cell or a person to read it.",

  wall: "wall",
  notWalkable: "not walkable",
  floor: "floor",
  walkable: "walkable",
  door: "door",
  exit: "exit",
  fire: "fire",
  up: "stairs up",
  down: "stairs down",
  openedAfter: "Opened after {0}",
  arrival: "Hazard arrives at {0}",
  arrivalNever: "The hazard never arrives",
  deadline: "Set off before {0}",
  deadlineSpare: "Set off before {0}, with {1} to spare",
  neverCutOff: "Never cut off",
  tooLateBy: "Too late by {0}",
  justTooLate: "Only just too late",
  tooLate: "Too late",
  walledIn: "Walled in",
  noRoom: "No room",
  travelTime: "Walk to safety: {0}",
  lead: "Cut off {0} before the hazard",
  leadNone: "Cut off as the hazard arrives",
  leadEndless: "Cut off but never reached, or walled in",
  distance: "{0} from a way out",
  speedNeeded: "Needs {0}",
  noSpeed: "No speed is enough",
  saves: "A shelter here saves {0}",
  rset: "The last person leaves at {0}",
  asetRset: "Left {0} before the hazard",
  basin: "Leaves {0}",
  noBasin: "No safe way out",

  personAt: "The person at {0}",
  namedAt: "{0} at {1}",
  getsOut: "Gets out",
  outIn: "Out in {0}",
  waits: "Waits {0} in queues",
  setBy: "Deadline set by {0}",
  cutOffAt: "Cut off at {0}",
  others: "and {0} more here",

  people: "People",
  search: "Find a name, a cell or a result",
  personColumn: "Person",
  resultColumn: "Result",
  timeColumn: "Out in",
  deadlineColumn: "Set off before",
  spareColumn: "To spare",
  noDeadline: "no deadline",
  shownOf: "{0} of {1} shown",
  showMore: "Show more",
};

/** @typedef {typeof ENGLISH} Words */

/**
 * `template` with {0}, {1} and so on replaced.
 * @param {string} template
 * @param {...(string | number)} values
 */
export function fillIn(template, ...values) {
  return template.replace(/\{(\d)\}/g, (_, index) => String(values[Number(index)]));
}

/**
 * @param {Words} words
 * @param {string} english
 */
export function translate(words, english) {
  return Object.hasOwn(words.phrases, english) ? words.phrases[english] : english;
}
