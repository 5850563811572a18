#include <zlib.h>

#include <cstring>
#include <utility>

#include "base/text.hpp"
#include "save/stored_layout.hpp"

namespace wayout::saver {
namespace {

class Writer {
 public:
  void operator()(const auto&... values) { (write(values), ...); }
  void bytes(const void* data, std::size_t size) {
    text.append(static_cast<const char*>(data), size);
  }

  std::string text;

 private:
  struct Fields {
    Writer& writer;

    void operator()(std::string_view name, const auto& value, const auto&... more) {
      writer.write(static_cast<std::uint8_t>(name.size()));
      writer.bytes(name.data(), name.size());
      writer.sized([&] { writer.write(value); });
      if constexpr (sizeof...(more) > 0) (*this)(more...);
    }
    void added(const auto&... names_and_values) { (*this)(names_and_values...); }
  };

  // Puts their length before the bytes that `fill` writes.
  void sized(auto fill) {
    write(std::uint64_t{0});
    const std::size_t start = text.size();
    fill();
    const std::uint64_t size = text.size() - start;
    std::memcpy(text.data() + start - sizeof size, &size, sizeof size);
  }

  void record(auto fill) {
    Fields named{*this};
    sized([&] { fill(named); });
  }

  template <typename T>
  void write(const T& value) {
    if constexpr (Number<T>) {
      bytes(&value, sizeof value);
    } else if constexpr (std::ranges::range<T>) {
      write(std::uint64_t{value.size()});
      if constexpr (Number<typename T::value_type>) {
        bytes(value.data(), value.size() * sizeof value[0]);
      } else {
        for (const auto& item : value) write(item);
      }
    } else if constexpr (requires { *value; }) {
      write(static_cast<bool>(value));
      if (value) write(*value);
    } else if constexpr (requires { layout(*this, value); }) {
      layout(*this, value);
    } else {
      record([&](Fields& named) { fields(named, value); });
    }
  }

  template <typename... Kinds>
  void write(const std::variant<Kinds...>& value) {
    write(static_cast<std::uint8_t>(value.index()));
    std::visit(*this, value);
  }

  void write(const SpeedTable::value_type& entry) { (*this)(entry.first, entry.second); }

  void write(const Raster& raster) {
    (*this)(raster.rows, raster.cols, raster.values, raster.georeference, raster.name);
  }

  void write(const Map& map) {
    (*this)(map.rows(), map.cols(), map.people());
    layout_of_cells(*this, map);
    record([&](Fields& named) { fields(named, map); });
  }

  void write(const Options& options) {
    record([&](Fields& named) {
      for (const auto& [option, values, floor] : options.entries())
        named(floor ? fmt::format("{}/{}", option->name, *floor) : std::string(option->name),
              values);
    });
  }
};

}  // namespace

std::uint32_t checksum(std::string_view bytes) {
  return static_cast<std::uint32_t>(
      crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

}  // namespace wayout::saver

std::string wayout::store(const Result& result) {
  saver::Writer writer;
  const Map* const drawn = result.map == result.walkable ? nullptr : result.map.get();
  writer(saver::kVersion, *result.walkable, drawn, result,
         is_study(result) ? result.study.get() : nullptr);
  writer(saver::checksum(writer.text));
  return std::move(writer.text);
}
