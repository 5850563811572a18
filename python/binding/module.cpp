// wayout._core, which only the package calls. wayout/_core.pyi gives its types.

#include <nanobind/nanobind.h>

#include <utility>

#include "convert.hpp"
#include "gil.hpp"

namespace wayout::python {
namespace {

void raise_in_python(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Error& error) {
    const nb::object kind = error.kind() == Error::Kind::limit
                                ? nb::module_::import_("wayout").attr("LimitError")
                                : nb::borrow(PyExc_ValueError);
    PyErr_SetObject(kind.ptr(), from_text(error.message(as_keyword)).ptr());
  }
}

// A row for each option: its name, kind, unit, help, commands, and whether it repeats, reads a
// map and is given by floor.
nb::list option_rows() {
  nb::list rows;
  for (const Option& option : option_table())
    rows.append(nb::make_tuple(from_text(option.name), option.kind, from_text(option.unit),
                               from_text(spell(option.help, as_keyword)), option.commands,
                               option.repeats, option.reads_map, option.by_floor));
  return rows;
}

// `map` is None or a record.
Request request_of(Command command, nb::handle map, const nb::dict& keywords) {
  Request request{.command = command, .options = to_options(keywords)};
  if (!map.is_none()) request.map = std::cref(nb::cast<const Result&>(map));
  return request;
}

// Calls `work(should_stop)` without the GIL, and raises what a signal's handler raised meanwhile.
template <typename Work>
auto interruptible(Work work) {
  std::optional<decltype(work(StopCheck()))> result;
  try {
    GilRelease release;
    result = work([&release] { return release.interrupted(); });
  } catch (const std::exception&) {
    if (PyErr_Occurred() == nullptr) throw;
  }
  if (PyErr_Occurred() != nullptr) throw nb::python_error();
  return std::move(*result);
}

Result run_without_gil(Request request) {
  return interruptible([&](StopCheck should_stop) {
    request.should_stop = std::move(should_stop);
    return run(request);
  });
}

template <Command kCommand>
Result solve(nb::handle map, const nb::dict& keywords) {
  return run_without_gil(request_of(kCommand, map, keywords));
}

// `source` is a path if `is_path`, and otherwise a file's content.
Result read(const nb::bytes& source, bool is_path, const nb::dict& keywords) {
  const std::string_view bytes(source.c_str(), source.size());
  return run_without_gil({.command = Command::info,
                          .map = is_path ? MapSource(std::string(bytes)) : FileContent{bytes},
                          .options = to_options(keywords),
                          .may_get_floors = true});
}

Result stack(const nb::list& records) {
  std::vector<Map> floors;
  std::vector<std::string> inputs;
  for (const nb::handle record : records) {
    const auto& floor = nb::cast<const Result&>(record);
    if (is_study(floor))
      throw Error(
          "a study cannot be stacked with other maps; give ⟦floor⟧ the paths of their files");
    floors.push_back(*floor.map);
    inputs.insert(inputs.end(), floor.inputs.begin(), floor.inputs.end());
  }
  const auto& ground = nb::cast<const Result&>(records[0]);
  const auto map = std::make_shared<const Map>(Map::of_floors(floors));
  return {.map = map,
          .walkable = map,
          .format = ground.format,
          .title = ground.title,
          .inputs = std::move(inputs)};
}

// `cells` are pairs in reading order.
std::vector<Position> stairs_on(const Map& map, nb::handle cells) {
  std::vector<Position> stairs;
  for (const nb::handle pair : cells) {
    const Position cell{nb::cast<std::int32_t>(pair[0]), nb::cast<std::int32_t>(pair[1])};
    if (map.at(cell) == Cell::wall)
      throw Error("a stair cannot be at " + std::to_string(cell.row) + "," +
                  std::to_string(cell.col) + ", which is a wall; choose a floor cell");
    stairs.push_back(cell);
  }
  return stairs;
}

// None unless `to_map_arrays` takes `values`.
nb::object from_arrays(const nb::tuple& values, const nb::dict& options) {
  std::optional<MapArrays> plain = to_map_arrays(values);
  if (!plain) return nb::none();
  MapArrays& arrays = *plain;
  for (const auto [keyword, value] : options) {
    const std::string name = to_string(keyword);
    if (name == "names") arrays.names = to_strings(value);
    if (name == "crs") arrays.crs = to_string(value);
    if (name == "cell_size") arrays.cell_size = nb::cast<double>(value);
    if (name == "transform")
      for (std::size_t i = 0; double& number : arrays.transform.emplace())
        number = nb::cast<double>(value[i++]);
  }
  const auto map = std::make_shared<Map>(build_map(arrays));
  if (!options.empty() && options.contains("up"))
    map->stairs = {stairs_on(*map, options["up"]), stairs_on(*map, options["down"])};
  return nb::cast(Result{.map = map, .walkable = map, .format = "array"});
}

nb::object gap_of(const Result& result, std::size_t person) {
  const Route& route = result.fire ? result.fire->people.at(person).route
                                   : result.doors.value().people.at(person).route;
  if (route.empty() || !result.map->georeference) return nb::none();
  const std::optional<double> gap = without_gil([&] { return narrowest_gap(*result.map, route); });
  return gap ? nb::cast(*gap) : nb::none();
}

nb::list save_to(const Result& result, nb::handle paths) {
  const std::vector<std::string> outputs = to_strings(paths);
  return from_messages(
      interruptible([&](const StopCheck& stop) { return save(result, outputs, stop); }));
}

nb::bytes from_bytes(const std::string& bytes) { return nb::bytes(bytes.data(), bytes.size()); }

void bind_enums(nb::module_& module) {
  using enum Option::Kind;
  nb::enum_<Option::Kind>(module, "Kind")
      .value("toggle", toggle)
      .value("integer", integer)
      .value("number", number)
      .value("time", time)
      .value("time_unit", time_unit)
      .value("choice", choice)
      .value("text", text)
      .value("size", size)
      .value("entry", entry)
      .value("place", place)
      .value("file", file)
      .value("raster", raster)
      .value("per_cell", per_cell)
      .value("points", points)
      .value("features", features)
      .value("speed_table", speed_table)
      .value("crs", crs);
  nb::enum_<MapLayer>(module, "Layer")
      .value("open", MapLayer::open)
      .value("doors", MapLayer::doors)
      .value("exits", MapLayer::exits)
      .value("fires", MapLayer::fires);
}

void bind_record(nb::module_& module) {
  using Self = const Result&;
  nb::class_<Result>(module, "Record")
      .def_ro("solver_seconds", &Result::solver_seconds)
      .def("facts", facts_of)
      .def("values", values_of)
      .def("people", people_of)
      .def("narrowest_gap", gap_of)
      .def("mask", [](Self self, MapLayer layer) { return mask_of(*self.map, layer); })
      .def("cell_size",
           [](Self self) -> nb::object {
             const std::optional<Georeference>& grid = self.map->georeference;
             return grid ? nb::cast(grid->cell_width * grid->metres_per_unit) : nb::none();
           })
      .def("to_world",
           [](Self self, double down, double across) {
             const auto [x, y] = to_world(*self.map, {down, across});
             return nb::make_tuple(x, y);
           })
      .def("to_spot",
           [](Self self, double x, double y) {
             const auto [down, across] = to_spot(*self.map, {x, y});
             return nb::make_tuple(down, across);
           })
      .def("warnings", [](Self self) { return from_messages(self.warnings); })
      .def("headline", [](Self self) { return from_text(headline(self, as_keyword)); })
      .def("text",
           [](Self self) {
             return from_text(interruptible(
                 [&](const StopCheck& stop) { return to_text(self, as_keyword, false, stop); }));
           })
      .def("json", [](Self self) { return from_text(without_gil([&] { return to_json(self); })); })
      .def("png",
           [](Self self) {
             return from_bytes(
                 interruptible([&](const StopCheck& stop) { return to_png(self, stop); }));
           })
      .def("save", save_to)
      .def("store", [](Self self) { return from_bytes(without_gil([&] { return store(self); })); });
  module.def("restore", [](const nb::bytes& stored) {
    const std::string_view bytes(stored.c_str(), stored.size());
    return without_gil([&] { return restore(bytes); });
  });
}

void bind_merger(nb::module_& module) {
  nb::class_<EnsembleMerger>(module, "EnsembleMerger")
      .def(nb::init<>())
      .def(
          "common_map",
          [](EnsembleMerger& self, nb::handle map, const nb::dict& options) {
            const Request whole = request_of(Command::margin, map, options);
            std::optional<Result> common;
            without_gil([&] { common = self.common_map(whole); });
            return common ? nb::cast(std::move(*common)) : nb::none();
          },
          nb::arg("map").none(), nb::arg("options"))
      .def("add", [](EnsembleMerger& self, const Result& batch,
                     std::size_t index) { without_gil([&] { self.add(batch, index); }); })
      .def(
          "finish",
          [](EnsembleMerger& self, nb::handle map, const nb::dict& options) {
            return self.finish(request_of(Command::margin, map, options));
          },
          nb::arg("map").none(), nb::arg("options"));
}

void bind(nb::module_& module) {
  // Daemon threads and notebooks still hold maps when Python exits.
  nb::set_leak_warnings(false);
  nb::register_exception_translator(raise_in_python);
  module.attr("version") = WAYOUT_VERSION;
  bind_enums(module);
  module.def("options", option_rows);
  bind_record(module);
  bind_merger(module);
  bind_planner(module);
  module.def("read", read);
  module.def("stack", stack);
  module.def("from_arrays", from_arrays);
  module.def("fire", solve<Command::fire>, nb::arg("map").none(), nb::arg("options"));
  module.def("doors", solve<Command::doors>, nb::arg("map").none(), nb::arg("options"));
  module.def("margin", solve<Command::margin>, nb::arg("map").none(), nb::arg("options"));
}

}  // namespace
}  // namespace wayout::python

NB_MODULE(_core, module) { wayout::python::bind(module); }
