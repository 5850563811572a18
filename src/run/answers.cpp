#include "run/answers.hpp"

#include <algorithm>
#include <utility>

#include "describe/facts.hpp"
#include "describe/margin_summary.hpp"
#include "fire/fire.hpp"
#include "render/outputs.hpp"
#include "site/scenario_check.hpp"
#include "study/study.hpp"

namespace wayout::runner {

Answers::Answers(const Result& result, StopCheck should_stop)
    : result_(result),
      settings_(settings_of(result.command, result.options)),
      limits_(limits_of(settings_)),
      site_(result.site) {
  limits_.should_stop = std::move(should_stop);
  // A result may have been made, or given another map, by hand.
  if (!site_ || &site_->drawn() != result.map.get())
    site_ = std::make_shared<const Site>(result.map, result.walkable ? result.walkable : result.map,
                                         result.scenario);
}

bool Answers::has_one_hazard() const { return describe::has_hazard(result_) && result_.runs == 1; }

void Answers::add_sample(std::vector<std::size_t> people, Answer& answer) const {
  if (people.empty() || result_.runs > 1) return;
  std::ranges::sort(people);
  if (const std::optional<FirePlan>& crowd = result_.margin->crowd) {
    for (const std::size_t person : people) answer.sample.people.push_back(crowd->people[person]);
  } else {
    std::vector<Person> starts;
    starts.reserve(people.size());
    for (const std::size_t person : people) starts.push_back(result_.map->people()[person]);
    ProgressMeter progress(limits_, 1);
    answer.sample = fire::escape({*site_, {std::move(starts)}, progress}, limits_);
  }
  answer.sampled = std::move(people);
}

Answer Answers::for_text() const {
  Answer answer = for_figures();
  if (result_.margin) add_sample(describe::late_people_in_text(result_), answer);
  return answer;
}

Answer Answers::for_picture() const {
  Answer answer = for_figures();
  if (has_one_hazard() && (!result_.margin || result_.margin->field == Field::lead))
    answer.arrivals = study::arrivals(*site_, limits_);
  return answer;
}

Answer Answers::for_page() const {
  Answer answer = for_picture();
  if (result_.margin) {
    std::vector<std::size_t> worst = describe::worst_first(describe::outcomes_of(result_));
    worst.resize(std::min(worst.size(), render::kMostReplayed));
    add_sample(std::move(worst), answer);
  }
  if (!has_one_hazard()) return answer;
  // The page has the field that is drawn, and one more.
  const bool draws_arrivals = !result_.margin || result_.margin->field == Field::arrival;
  if (!draws_arrivals && !answer.arrivals) answer.arrivals = study::arrivals(*site_, limits_);
  if (draws_arrivals && !result_.doors && !result_.scenario.max_doors &&
      !is_crowd(*result_.map, result_.scenario))
    answer.deadlines = study::margin(*site_, Field::deadline, limits_).values;
  return answer;
}

std::vector<double> Answers::deadlines() const {
  return study::margin(*site_, Field::deadline, limits_).deadlines;
}

}  // namespace wayout::runner

namespace wayout {

using runner::Answers;

std::string to_text(const Result& result, const Spelling& spelling, bool colour,
                    const StopCheck& should_stop) {
  return spell(render::text_of(Answers(result, should_stop).for_text(), colour), spelling);
}

void write_summary(const Result& result, FactWriter& writer) {
  describe::write_summary(Answers(result).for_figures(), writer);
}

std::string to_json(const Result& result) {
  return describe::json_of(Answers(result).for_figures());
}

std::string to_html(const Result& result, const StopCheck& should_stop) {
  return render::html_of(Answers(result, should_stop).for_page());
}

std::string to_page_data(const Result& result, const StopCheck& should_stop) {
  return render::page_data_of(Answers(result, should_stop).for_page());
}

}  // namespace wayout
