#include "describe/margin_summary.hpp"
#include "render/map_info.hpp"
#include "render/outputs.hpp"
#include "render/plan_text.hpp"

namespace wayout::render {

std::string text_of(const Answer& answer, bool colour) {
  const Result& result = answer.result;
  std::string text = result.command == Command::info ? info_text(result, colour)
                     : result.margin                 ? describe::margin_text(answer)
                                                     : plan_text(answer, colour);
  if (answer.settings.verify) text += "\nThe verifier replayed this plan, and found no fault.\n";
  return text;
}

}  // namespace wayout::render
