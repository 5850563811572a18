#pragma once

#include <span>
#include <vector>

#include "crowd/course.hpp"
#include "crowd/queues.hpp"
#include "wayout/raster.hpp"

namespace wayout::crowd {

/// What becomes of a crowd on given routes. The hazard moves nobody out of a queue: it only decides
/// who is lost. Times are in quanta, on the model's clock.
class Evacuation {
 public:
  /// Of a party. Its members go in order, so its first are the ones who are saved.
  struct Fate {
    std::int64_t saved = 0;
    Slack of_saved{};
    Slack of_all{};
    double last_saved = 0;  ///< When that one is out.
  };

  /// `parties` are by person. `site` and `progress` must outlive this.
  Evacuation(const Site& site, std::vector<Party> parties, ProgressMeter& progress);

  [[nodiscard]] const Site& site() const { return *site_; }
  [[nodiscard]] const TimedModel& model() const { return *model_; }
  [[nodiscard]] const Openings& openings() const { return *openings_; }
  [[nodiscard]] const std::vector<Party>& parties() const { return parties_; }
  [[nodiscard]] const Lines& lines() const { return lines_; }
  [[nodiscard]] const Queues& queues() const { return queues_; }
  [[nodiscard]] const Fate& fate(std::size_t party) const { return fates_[party]; }
  [[nodiscard]] std::int64_t saved() const { return saved_; }
  /// When the last of those is out, or −∞.
  [[nodiscard]] double last() const { return last_; }

  /// Sets `course` to that of a party with a route.
  void follow(std::size_t party, Course& course) const;
  /// When a member passes the opening at the end of a leg, by its place in `Lines::legs`.
  [[nodiscard]] double passage(std::size_t leg, std::int64_t member) const {
    return queues_.records[lines_.legs[leg].line].times[queues_.rank(leg, member)];
  }
  [[nodiscard]] double total_wait(std::size_t party, std::int64_t member) const;
  /// All the waiting before each cell of `course` is entered. Nobody moves up until those ahead of
  /// them fit on the floor that is nearer the opening.
  [[nodiscard]] std::vector<double> waited(std::size_t party, std::int64_t member,
                                           const Course& course) const;

  /// When the last person leaves each cell, in seconds, with NaN where nobody comes.
  [[nodiscard]] std::vector<double> last_uses() const;

 private:
  /// A place of a line that the hazard reaches before any that is nearer the opening.
  struct Threat {
    std::int64_t place;
    double arrival;
    Position cell;
  };

  [[nodiscard]] std::vector<Threat> threats_to(const Line& line) const;
  [[nodiscard]] Slack slack_in_lines(std::size_t party, std::int64_t member) const;
  [[nodiscard]] Fate judge(std::size_t party, const Course& course) const;

  const Site* site_;
  const TimedModel* model_;
  const Openings* openings_;
  ProgressMeter* progress_;
  std::vector<Party> parties_;
  Lines lines_;
  Queues queues_;
  std::vector<std::vector<Threat>> threats_;  // by line
  std::vector<Fate> fates_;
  std::int64_t saved_ = 0;
  double last_ = -kNever;
};

}  // namespace wayout::crowd
