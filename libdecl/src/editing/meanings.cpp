#include "editing/meanings.hpp"

#include <algorithm>
#include <map>

namespace decl {
namespace {

using Sentences = std::map<std::pair<std::string_view, std::string_view>, std::string_view>;

void add_sentences(const Place& place, Sentences& sentences) {
    for (const auto& [keywords, sentence] : place.meanings) {
        for (std::size_t start = 0, end = 0; start < keywords.size(); start = end + 1) {
            end = std::min(keywords.find(' ', start), keywords.size());
            sentences.emplace(std::pair(place.name, keywords.substr(start, end - start)), sentence);
        }
    }
}

Sentences all_sentences() {
    Sentences sentences;
    for (const auto places : {places_of_arguments(), places_of_game_types(), places_of_kinds(), places_of_materials(),
                              places_of_stages()}) {
        for (const Place& place : places) {
            add_sentences(place, sentences);
        }
    }
    return sentences;
}

}  // namespace

std::string_view meaning_of(std::string_view place, std::string_view keyword) {
    static const Sentences sentences = all_sentences();
    const auto found = sentences.find({place, keyword});
    return found == sentences.end() ? "" : found->second;
}

}  // namespace decl
