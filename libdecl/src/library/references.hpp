#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>

#include "decl/image.hpp"
#include "decl/references.hpp"
#include "parse/parser.hpp"

namespace decl {

/// Looks for the files and declarations that declarations name, and reports those that are missing.
class References {
public:
    explicit References(const Catalog& catalog)
        : catalog_(catalog), find_file_(catalog.find_file()), resolver_(catalog) {}

    /// A file is reported once for each declaration.
    void start_declaration();

    void image(Parser& parser, const Image& image, ImageLayout layout);
    void editor_image(Parser& parser, const Token& path);
    void sample(Parser& parser, const Token& path);
    void model(Parser& parser, const Token& path);
    /// One that no engine reads, so that no other extension stands in for its own.
    void exact_image(Parser& parser, const Token& path);

    /// With `only_if_misspelt`, a name that is like no declared one passes.
    void declaration(Parser& parser, DeclType type, const Token& name, bool only_if_misspelt = false);

    /// Anything else. `span` is the word or the string that starts with the name.
    void follow(Parser& parser, const Reference& reference, Span span);

private:
    struct Match {
        std::string wanted;
        std::string_view spelling;
    };

    std::optional<Match> find_path(std::string_view folder, std::string_view stem, std::string_view extension);
    std::optional<Match> find_image(std::string_view path, std::string_view face = {});
    bool has_precompressed(const Image& program);
    bool is_first_report(std::string_view path);
    void image_file(Parser& parser, const Image& image, std::string_view face);
    void exact_file(Parser& parser, const Token& path, const Rule& rule, std::string_view what,
                    std::span<const std::string_view> likely_extensions);
    void check_case(Parser& parser, Span span, std::string_view written, const Match& match, bool is_certain = true);

    const Catalog& catalog_;
    const FindFile& find_file_;
    std::string path_;
    std::unordered_set<std::size_t> reported_;
    Resolver resolver_;
};

}  // namespace decl
