#pragma once

#include <memory>

#include "describe/answer.hpp"
#include "site/site.hpp"
#include "wayout/output.hpp"

namespace wayout::runner {

/// Makes the answer for each kind of output, with the searches that it needs and no others.
class Answers {
 public:
  /// `result` must outlive this, and this its answers.
  explicit Answers(const Result& result, StopCheck should_stop = {});

  [[nodiscard]] Answer for_figures() const { return {result_, settings_, site_->exits()}; }
  [[nodiscard]] Answer for_text() const;
  [[nodiscard]] Answer for_picture() const;
  [[nodiscard]] Answer for_page() const;

  /// Each person's deadline, whatever the field of a margin map.
  [[nodiscard]] std::vector<double> deadlines() const;

 private:
  [[nodiscard]] bool has_one_hazard() const;
  void add_sample(std::vector<std::size_t> people, Answer& answer) const;

  const Result& result_;
  Settings settings_;
  Limits limits_;
  std::shared_ptr<const Site> site_;
};

}  // namespace wayout::runner
