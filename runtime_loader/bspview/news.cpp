#include "bspview/news.hpp"

#include <iomanip>
#include <sstream>
#include <stdexcept>

#include "platform/console.hpp"

namespace bspview {
namespace {

constexpr std::size_t kLongestMessage = std::size_t{16} << 20;
constexpr const char* kNotNews = "standard input does not come from this version of 'bspc view'";

void read_message(const std::string& message, News& news) {
    std::istringstream in(message);
    std::string kind;
    in >> kind;
    if (kind == "activity") {
        in >> std::quoted(news.activity);
    } else if (kind == "result") {
        in >> news.map >> std::quoted(news.headline);
        ++news.results;
        news.faults.clear();
        while (in.good() && in.peek() != EOF) {
            Fault& fault = news.faults.emplace_back();
            bool has_position = false;
            std::array<double, 3> at{};
            in >> fault.is_error >> std::quoted(fault.text) >> fault.pointfile >> has_position >> at[0] >> at[1] >>
                at[2];
            fault.position = has_position ? std::optional(at) : std::nullopt;
        }
    } else {
        in.setstate(std::ios::failbit);
    }
    if (in.fail()) {
        throw std::runtime_error(kNotNews);
    }
}

}  // namespace

void News::take(std::string_view bytes) {
    for (const char byte : bytes) {
        if (byte == '\0') {
            read_message(unfinished, *this);
            unfinished.clear();
        } else if (unfinished.size() < kLongestMessage) {
            unfinished += byte;
        } else {
            throw std::runtime_error(kNotNews);
        }
    }
}

bool listen(int milliseconds, News& news) {
    std::optional<std::string> bytes = platform::read_input(std::chrono::milliseconds(milliseconds));
    for (; bytes && !bytes->empty(); bytes = platform::read_input({})) {
        news.take(*bytes);
    }
    return bytes.has_value();
}

}  // namespace bspview
