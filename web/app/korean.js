// The viewer's words and the answer's sentences in Korean.

/** @import { PageData } from "../../src/render/page/decode.js" */
import { say } from "./words.js";
import { OPTIONS } from "./work.js";

/** @type {import("../../src/render/page/words.js").Words} */
export const KOREAN = {
  phrases: {
    "The map as it was read": "읽은 그대로의 지도",
    "How late one can set off from each cell": "각 칸에서 늦어도 언제 출발해야 하는가",
    "When the hazard reaches each cell": "불이 각 칸에 닿는 시각",
    "How long the walk to safety takes": "안전한 곳까지 걷는 시간",
    "Hazard arrives": "불 도착",
    "Set off before": "출발 시한",
    "Time to spare after the delay": "지연 뒤에 남는 여유",
    "Walk to safety": "걷는 시간",
    "closed door": "닫힌 문",
    "opened door": "연 문",
    "gets out": "탈출",
    "never cut off": "길이 끊기지 않음",
    "never reached": "불이 닿지 않음",
    "not walkable": "걸을 수 없음",
    "safe area": "안전 구역",
    "sets a deadline": "시한을 정하는 칸",
    "stairs down": "내려가는 계단",
    "stairs up": "올라가는 계단",
    "too late already": "이미 늦음",
    "too late": "늦음",
    "walled in": "갇힘",
    "latest deadline": "가장 늦은 시한",
    "last arrival": "마지막 도착",
    "longest walk": "가장 긴 경로",
    door: "문",
    exit: "출구",
    fire: "불",
    floor: "바닥",
    person: "사람",
    route: "경로",
    walkable: "걸을 수 있음",
    wall: "벽",
    ticks: "틱",
    s: "초",
    min: "분",
    h: "시간",
  },
  tick: "{0}틱",
  ticks: "{0}틱",
  step: "{0}걸음",
  steps: "{0}걸음",
  s: "{0}초",
  min: "{0}분",
  h: "{0}시간",
  onePerson: "{0}명",
  manyPeople: "{0}명",
  map: "지도. 방향키로 커서를 옮기고, Esc로 커서를 숨깁니다.",
  zoomIn: "확대",
  zoomOut: "축소",
  fit: "맞춤",
  fitLabel: "지도 전체 보기",
  floorChoice: "층",
  floorNumber: "{0}층",
  north: "북",
  squares: "{0} × {0}칸씩 묶어 표시",
  play: "재생",
  pause: "일시 정지",
  back: "이전",
  forward: "다음",
  time: "시각",
  typeTime: "시각 입력",
  timeHint: "{0}처럼 입력하세요",
  speed: "속도",
  notYetReached: "옅은 색: 아직 불이 닿지 않음",
  notYetCutOff: "옅은 색: 아직 길이 끊기지 않음",
  hazardFront: "불의 앞머리",
  cutOffFront: "지금 길이 끊기는 곳",
  startMark: "출발점",
  playKeys: "Space: 재생 · ← →: 한 단계 · Home, End: 처음, 끝",
  viewKeys: "끌기 또는 Shift + 방향키: 이동 · 휠, + −: 확대 · 0: 맞춤 · ↑ ↓: 커서",
  floorKeys: "Page Up, Page Down: 층",
  touchHelp: "터치: 칸이나 사람을 눌러 읽기, 끌어서 이동, 두 손가락으로 확대",
  readoutHint: "칸이나 사람을 눌러 보세요.",
  wall: "벽",
  notWalkable: "걸을 수 없음",
  floor: "바닥",
  walkable: "걸을 수 있음",
  door: "문",
  exit: "출구",
  fire: "불",
  up: "올라가는 계단",
  down: "내려가는 계단",
  openedAfter: "{0} 뒤에 열림",
  arrival: "불 도착: {0}",
  arrivalNever: "불이 닿지 않음",
  deadline: "{0} 전에 출발",
  deadlineSpare: "{0} 전에 출발, 여유 {1}",
  neverCutOff: "길이 끊기지 않음",
  tooLateBy: "{0} 늦음",
  justTooLate: "간발의 차로 늦음",
  tooLate: "늦음",
  walledIn: "갇힘",
  noRoom: "자리 없음",
  travelTime: "걷는 시간: {0}",
  lead: "불보다 {0} 먼저 길이 끊김",
  leadNone: "불이 닿을 때 길이 끊김",
  leadEndless: "불은 닿지 않지만 길이 끊기거나 갇힘",
  distance: "출구까지 {0}",
  speedNeeded: "{0} 필요",
  noSpeed: "어떤 속도로도 늦음",
  saves: "여기 대피소가 있으면 {0} 구조",
  rset: "마지막 사람이 {0}에 떠남",
  asetRset: "불이 닿기 {0} 전에 떠남",
  basin: "{0} 탈출",
  noBasin: "안전한 출구 없음",
  personAt: "{0}의 사람",
  namedAt: "{0} ({1})",
  getsOut: "탈출",
  outIn: "{0} 만에 탈출",
  waits: "줄에서 {0} 대기",
  setBy: "시한을 정하는 칸: {0}",
  cutOffAt: "{0}에서 길이 끊김",
  others: "외 {0}명",
  people: "사람",
  search: "이름, 칸, 결과 찾기",
  personColumn: "사람",
  resultColumn: "결과",
  timeColumn: "탈출 시각",
  deadlineColumn: "출발 시한",
  spareColumn: "여유",
  noDeadline: "시한 없음",
  shownOf: "{1}명 중 {0}명 표시",
  showMore: "더 보기",
};

/** @param {PageData["totals"]} totals */
function tally({ people, escapes, too_late, walled_in }) {
  const lost = [
    too_late > 0 && `늦은 사람 ${too_late}명`,
    walled_in > 0 && `갇힌 사람 ${walled_in}명`,
  ];
  if (escapes === people) return `${people}명 모두 탈출합니다.`;
  return `${people}명 중 ${escapes}명이 탈출합니다 (${lost.filter(Boolean).join(", ")}).`;
}

/** @param {any} facts Of a door plan. */
function doorsOpened({ cost, cost_without_hazard }) {
  const without =
    cost_without_hazard === undefined ? "" : ` (불이 없으면 ${cost_without_hazard}개)`;
  return cost === undefined ? "" : `문 ${cost}개를 엽니다${without}. `;
}

/** @param {import("./work.js").Work} work */
function assumed({ question, options, drawing }) {
  if (question === "doors") return drawing.cells.includes("F") ? "불은 고려하지 않았습니다." : "";
  const given = Object.keys(OPTIONS).filter(
    (name) => options[name] && OPTIONS[name].includes(question),
  );
  const settings = given
    .filter((name) => name !== "field")
    .map((name) => `${say(name)}: ${options[name]}`);
  const rest = "따로 정하지 않으면 사람과 불은 네 방향으로 틱당 한 칸 움직이고, 바로 출발합니다.";
  return `가정: ${[...settings, rest].join(" · ")} 줄 서기와 연기는 고려하지 않았습니다.`;
}

/** @param {import("./solver.js").Answer} answer @returns {PageData} */
export function inKorean({ page, facts, work }) {
  const details = `${work.drawing.rows}행 × ${work.drawing.cols}열`;
  if (page.subject === "map") return { ...page, details };
  const heading = page.totals.people > 0 && (page.subject !== "margin" || !work.options.field);
  return {
    ...page,
    details,
    heading: heading ? doorsOpened(facts) + tally(page.totals) : page.subheading || page.heading,
    subheading: heading && page.subject === "margin" ? page.subheading : "",
    caution:
      facts.optimal === false
        ? `최적임은 증명되지 않았습니다. 적어도 ${facts.lower_bound}개는 필요합니다.`
        : "",
    assumptions: [assumed(work)],
  };
}
