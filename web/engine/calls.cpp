// What the page's worker may ask of the engine: JSON in, text out. web/app/engine.js has the types.

#include <algorithm>
#include <new>
#include <nlohmann/json.hpp>
#include <string>

#include "drawing.hpp"
#include "textbook.hpp"
#include "wayout/judge.hpp"
#include "wayout/wayout.hpp"

namespace wayout {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Rules, border, stepping_off_counts, exits_burn,
                                   tie_is_safe_at_exit)
NLOHMANN_JSON_SERIALIZE_ENUM(Command, {{Command::info, "info"},
                                       {Command::fire, "fire"},
                                       {Command::doors, "doors"},
                                       {Command::margin, "margin"}})

}  // namespace wayout

namespace wayout::web {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Drawing, floors, rows, cols, cells, rules, wide_doors)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Stage, name, numbers)

namespace {

using Json = nlohmann::json;

/// The map that later calls are about.
Result current;

// As the page labels its options: “cell size”.
std::string as_label(const Mention& mention) {
  std::string label = "“" + mention.option;
  std::ranges::replace(label, '_', ' ');
  for (const std::string& value : mention.values) label += " " + value;
  return label + "”";
}

std::string dumped(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json warnings_of(const Result& result) {
  Json list = Json::array();
  for (const std::string& warning : result.warnings) list.push_back(spell(warning, as_label));
  return list;
}

// From pairs of a name and a text, or of a name and `true`.
Options options_of(const Json& call) {
  Options options;
  for (const Json& pair : call.at("options")) {
    const Json& value = pair.at(1);
    options.add(pair.at(0).get<std::string>(),
                value.is_boolean() ? Value(value.get<bool>()) : Value(value.get<std::string>()));
  }
  return options;
}

std::string read_file(const Json& call, std::string_view bytes) {
  const Result result = run({Command::info, FileContent{bytes}, options_of(call)});
  Json reply{{"format", result.format},
             {"cases", result.cases},
             {"drawing", drawing_of(*result.map)},
             {"warnings", warnings_of(result)}};
  reply["asks"] = {{"question", "fire"}, {"options", Json::object()}};
  if (result.map->count(Cell::door) > 0 && result.map->fires().empty())
    reply["asks"]["question"] = "doors";
  for (const ContestProblem& problem : contest_problems()) {
    if (problem.name != result.format) continue;
    try {
      const auto [output, command, options] = judge(problem.name, bytes);
      reply["output"] = output;
      reply["asks"]["question"] = command;
      for (const auto& [option, values, floor] : options.entries()) {
        const auto* const number = std::get_if<std::int64_t>(&values.front());
        reply["asks"]["options"][std::string(option->name)] =
            number != nullptr ? std::to_string(*number) : std::get<std::string>(values.front());
      }
    } catch (const Error& error) {  // The map is sound, but breaks the statement.
      reply["warnings"].push_back(error.message(as_label));
    }
  }
  return dumped(reply);
}

// What the page needs to put the answer in another language.
Json facts_of(const Result& result) {
  if (!result.doors) return Json::object();
  const DoorPlan& plan = *result.doors;
  Json facts{{"cost", plan.cost}, {"optimal", plan.optimal}, {"lower_bound", plan.lower_bound}};
  if (plan.cost_without_hazard && plan.optimal_without_hazard)
    facts["cost_without_hazard"] = *plan.cost_without_hazard;
  return facts;
}

std::string solve(const Json& call) {
  const Result result =
      run({call.at("command").get<Command>(), std::cref(current), options_of(call)});
  const std::string output = call.at("output");
  if (output == "json") return to_json(result);
  if (output == "html") return dumped(to_html(result));
  return R"({"warnings":)" + dumped(warnings_of(result)) + R"(,"facts":)" +
         dumped(facts_of(result)) + R"(,"page":)" + to_page_data(result) + "}";
}

std::string answer(const Json& call, std::string_view bytes) {
  if (call.contains("drawing"))
    current.walkable = current.map =
        std::make_shared<const Map>(map_of(call["drawing"].get<Drawing>()));
  const std::string what = call.at("call");
  if (what == "read") return read_file(call, bytes);
  if (what == "problems") {
    Json list = Json::array();
    for (const auto [name, title] : contest_problems()) list.push_back({name, title});
    return dumped(list);
  }
  if (!current.map) throw Error("there is no map; open one");
  if (what == "solve") return solve(call);
  return dumped(call.at("command") == "doors" ? door_stages(*current.map)
                                              : fire_stages(*current.map));
}

Json failure(const std::string& message, const Place& place = {}) {
  return {{"error", {{"message", message}, {"line", place.line}, {"column", place.column}}}};
}

}  // namespace
}  // namespace wayout::web

/// Returns JSON, which lives until the next call.
extern "C" const char* wayout_call(const char* call, const char* bytes, std::size_t size) {
  using namespace wayout;
  static std::string reply;
  try {
    reply = web::answer(web::Json::parse(call), {bytes, size});
  } catch (const Error& error) {
    reply = web::dumped(web::failure(spell(error.cause(), web::as_label), error.place()));
  } catch (const std::bad_alloc&) {
    reply = web::dumped(
        web::failure("the browser is out of memory; use a smaller map, or the wayout command"));
  } catch (const std::exception& error) {
    reply = web::dumped(web::failure(error.what()));
  }
  return reply.c_str();
}
