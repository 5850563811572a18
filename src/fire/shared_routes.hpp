#pragma once

// One backward search for a crowd whose shortest ways the hazard cuts. A label says that from its
// cell there is a way out that takes `walk`, for anybody who is there before `deadline`. Labels are
// settled in order of walk, so a cell needs another only if its deadline is later. A person's
// earliest way out is the first label of their cell that they are in time for.

#include <span>

#include "site/timed_model.hpp"
#include "wayout/fire.hpp"

namespace wayout::fire {

/// Gives a route and a time to those of `people` who escape and have none yet, until it has settled
/// `most_labels`; it may leave some without. The fields are as for `RouteSearch`, and `people` are
/// in reading order.
void share_routes(const TimedModel& model, const TimeField& deadlines, const TimeField& walks,
                  std::span<const double> set_offs, std::span<Escape> people,
                  std::size_t most_labels, const Limits& limits);

}  // namespace wayout::fire
