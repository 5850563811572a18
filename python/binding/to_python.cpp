#include <nanobind/ndarray.h>

#include <cmath>
#include <memory>

#include "convert.hpp"

namespace wayout::python {
namespace {

// An array that looks into memory of `owner`. It is read-only if `T` is const.
template <typename T>
nb::object array_over(T* values, std::size_t rows, std::size_t cols, nb::handle owner) {
  return nb::ndarray<nb::numpy, T>(values, {rows, cols}, owner).cast(nb::rv_policy::reference);
}

template <typename T>
nb::capsule keep(std::unique_ptr<T> value) {
  nb::capsule owner(value.get(), [](void* kept) noexcept { delete static_cast<T*>(kept); });
  static_cast<void>(value.release());
  return owner;
}

// The values of a map of several floors as (floors, rows, columns), without the rows between them.
template <typename T, typename Stored>
nb::object array_by_floor(std::span<const Stored> values, const Map& map) {
  const std::size_t cols = map.cols();
  auto kept = std::make_unique<std::vector<Stored>>();
  for (std::int32_t floor = 0; floor < map.floors(); ++floor) {
    const auto cells = values.subspan(map.on_floor(floor, {}).row * cols, map.floor_rows() * cols);
    kept->insert(kept->end(), cells.begin(), cells.end());
  }
  T* const first = reinterpret_cast<T*>(kept->data());
  const nb::capsule owner = keep(std::move(kept));
  return nb::ndarray<nb::numpy, T>(
             first, {std::size_t{1} * map.floors(), std::size_t{1} * map.floor_rows(), cols}, owner)
      .cast(nb::rv_policy::reference);
}

// Rows of floor, row and column.
nb::object from_positions_on_floors(std::span<const Position> cells, std::int32_t pitch) {
  auto kept = std::make_unique<std::vector<std::int32_t>>();
  kept->reserve(3 * cells.size() + 1);  // NumPy wants an address even for no values.
  for (const auto [row, col] : cells) kept->insert(kept->end(), {row / pitch, row % pitch, col});
  const std::int32_t* const first = kept->data();
  return array_over(first, cells.size(), 3, keep(std::move(kept)));
}

nb::object from_positions(std::span<const Position> cells, nb::handle owner) {
  static_assert(sizeof(Position) == 2 * sizeof(std::int32_t));
  static constexpr Position kNowhere;  // NumPy wants an address even for no values.
  return array_over(cells.empty() ? &kNowhere.row : &cells[0].row, cells.size(), 2, owner);
}

nb::object from_raster(Raster raster, const Map& map) {
  if (map.floors() > 1)
    return std::visit(
        [&]<typename T>(std::span<const T> values) { return array_by_floor<const T>(values, map); },
        raster.values);
  auto kept = std::make_unique<Raster>(std::move(raster));
  const Raster& own = *kept;
  const nb::capsule owner = keep(std::move(kept));
  return std::visit(
      [&](auto values) { return array_over(values.data(), own.rows, own.cols, owner); },
      own.values);
}

// Passes over __init__ and __setattr__, which would take longer than all the rest.
nb::object instance_of(const nb::type_object& kind, const nb::dict& attributes) {
  auto* const type = reinterpret_cast<PyTypeObject*>(kind.ptr());
  nb::object instance = nb::steal(PyType_GenericAlloc(type, 0));
  if (!instance || PyObject_GenericSetDict(instance.ptr(), attributes.ptr(), nullptr) != 0)
    throw nb::python_error();
  return instance;
}

/// Fills a dict. Positions become tuples, and lists of them arrays that look into `owner`.
class DictWriter final : public FactWriter {
 public:
  DictWriter(const nb::dict& target, nb::handle owner, bool keeps_nan)
      : open_{target}, owner_(owner), keeps_nan_(keeps_nan) {}

  // `Walk.narrowest_gap` works it out when it is read.
  [[nodiscard]] bool wants(std::string_view name) const override { return name != "narrowest_gap"; }
  FactWriter& begin_object() override { return begin(nb::dict()); }
  FactWriter& begin_array() override { return begin(nb::list()); }
  FactWriter& end_object() override { return end_array(); }
  FactWriter& end_array() override {
    open_.pop_back();
    return *this;
  }
  FactWriter& key(std::string_view name) override {
    key_ = from_text(name);
    return *this;
  }
  FactWriter& string(std::string_view text) override { return add(from_text(text)); }
  FactWriter& boolean(bool value) override { return add(nb::bool_(value)); }
  FactWriter& integer(std::int64_t value) override { return add(nb::int_(value)); }
  FactWriter& number(double value) override {
    return std::isnan(value) && !keeps_nan_ ? add(nb::none()) : add(nb::float_(value));
  }
  FactWriter& position(Position cell) override {
    if (floor_pitch == 0) return add(nb::make_tuple(cell.row, cell.col));
    return add(nb::make_tuple(cell.row / floor_pitch, cell.row % floor_pitch, cell.col));
  }
  FactWriter& positions(std::span<const Position> cells) override {
    return add(floor_pitch > 0 ? from_positions_on_floors(cells, floor_pitch)
                               : from_positions(cells, owner_));
  }

 private:
  FactWriter& add(nb::handle value) {
    if (nb::isinstance<nb::list>(open_.back())) {
      nb::borrow<nb::list>(open_.back()).append(value);
    } else {
      open_.back()[key_] = value;
    }
    return *this;
  }
  FactWriter& begin(const nb::object& container) {
    add(container);
    open_.push_back(container);
    return *this;
  }

  std::vector<nb::object> open_;
  nb::object key_;
  nb::handle owner_;
  bool keeps_nan_;
};

}  // namespace

nb::str from_text(std::string_view text) {
  PyObject* const decoded =
      PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "replace");
  if (decoded == nullptr) throw nb::python_error();
  return nb::steal<nb::str>(decoded);
}

nb::list from_messages(const std::vector<std::string>& messages) {
  nb::list list;
  for (const std::string& message : messages) list.append(from_text(spell(message, as_keyword)));
  return list;
}

nb::object from_cells(std::span<const Position> cells, std::int32_t pitch) {
  if (pitch > 0) return from_positions_on_floors(cells, pitch).attr("copy")();
  // Asking NumPy for an array takes a fraction of the time that handing it one does.
  static const nb::handle empty = nb::object(nb::module_::import_("numpy").attr("empty")).release();
  static const nb::handle type = nb::module_::import_("numpy").attr("dtype")("int32").release();
  nb::object array = empty(nb::make_tuple(cells.size(), 2), type);
  Py_buffer view;
  if (PyObject_GetBuffer(array.ptr(), &view, PyBUF_WRITABLE) != 0) throw nb::python_error();
  std::ranges::copy(cells, static_cast<Position*>(view.buf));
  PyBuffer_Release(&view);
  return array;
}

nb::object mask_of(const Map& map, MapLayer layer) {
  auto bytes =
      std::make_unique<std::vector<std::uint8_t>>(std::size_t{1} * map.rows() * map.cols());
  write_mask(map, layer, *bytes);
  if (map.floors() > 1) return array_by_floor<bool>(std::span<const std::uint8_t>(*bytes), map);
  bool* const values = reinterpret_cast<bool*>(bytes->data());
  return array_over(values, map.rows(), map.cols(), keep(std::move(bytes)));
}

nb::dict facts_of(nb::handle record) {
  const auto& result = nb::cast<const Result&>(record);
  nb::dict facts;
  DictWriter writer(facts, record, false);
  writer.key("floors").integer(result.map->floors());  // JSON leaves out a single one.
  if (result.command == Command::info) {
    writer.key("rows").integer(result.map->floor_rows()).key("cols").integer(result.map->cols());
    return facts;
  }
  writer.key("time_unit").string("tick");  // JSON leaves it out.
  write_summary(result, writer);
  if (result.share) facts["share"] = from_raster(*result.share, *result.map);
  return facts;
}

nb::object values_of(const Result& result) {
  return from_raster(shown_values(result), *result.map);
}

nb::tuple people_of(nb::handle record, const nb::type_object& kind) {
  const auto& result = nb::cast<const Result&>(record);
  nb::list people;
  for (std::size_t i = 0; i < result.map->people().size(); ++i) {
    nb::dict facts;
    DictWriter writer(facts, record, true);
    write_person(result, i, writer);
    if ((result.fire || result.doors) && !facts.contains("route"))
      writer.key("route").positions({});
    facts["_record"] = record;
    facts["_index"] = i;
    people.append(instance_of(kind, facts));
  }
  return nb::tuple(people);
}

}  // namespace wayout::python
