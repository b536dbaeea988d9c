#pragma once

// What .md5mesh and .md5anim files share.

#include <fmt/core.h>
#include <Eigen/Geometry>

#include "decl/lexer.hpp"
#include "model/readers.hpp"

namespace formats::md5 {

/// The words of a file, in the fixed order in which the engines read them. Every function throws ModelError.
class Text {
public:
    /// Reads the version and the command line.
    explicit Text(std::string_view bytes) : source_("", std::string(bytes)), lexer_(source_) {
        expect("MD5Version");
        if (const int version = integer("a version", 0); version != 10) {
            throw ModelError(line_, fmt::format("it is MD5 version {}; export it as version 10", version));
        }
        if (accept("commandline")) {
            // Exporters put quotes and line ends within its quotes.
            while (!is_next("numJoints") && !is_next("numFrames") && !lexer_.peek().at_end()) {
                lexer_.next();
            }
        }
    }
    Text(const Text&) = delete;
    Text& operator=(const Text&) = delete;

    /// Of the word that was taken last.
    [[nodiscard]] int line() const { return line_; }

    bool accept(std::string_view word) {
        const bool is_there = is_next(word);
        if (is_there) {
            take(lexer_.next());
        }
        return is_there;
    }

    void expect(std::string_view word) {
        if (!accept(word)) {
            fail(fmt::format("'{}'", word), lexer_.next());
        }
    }

    std::string name() {
        constexpr std::size_t kLongest = 1024;
        const decl::Token token = take(lexer_.next_word());
        if (token.kind == decl::TokenKind::unclosed_string) {
            fail("a name with a closing quote", token);
        }
        if (token.at_end() || token.kind == decl::TokenKind::punctuation) {
            fail("a name", token);
        }
        if (token.text.size() > kLongest) {
            fail("a name of at most 1024 bytes", token);
        }
        return std::string(token.text);
    }

    double number() {
        const decl::Token token = take(lexer_.next_number());
        if (token.kind != decl::TokenKind::number || std::abs(token.number) > std::numeric_limits<float>::max()) {
            fail("a number", token);
        }
        return token.number;
    }

    /// `what` is as "a joint".
    int integer(std::string_view what, int lowest, int highest = std::numeric_limits<int>::max()) {
        const decl::Token token = take(lexer_.next_number());
        if (token.kind != decl::TokenKind::number || token.number != std::floor(token.number)) {
            fail(what, token);
        }
        if (token.number < lowest || token.number > highest) {
            fail(highest < lowest ? fmt::format("{}, of which there are none", what)
                                  : fmt::format("{} from {} to {}", what, lowest, highest),
                 token);
        }
        return static_cast<int>(token.number);
    }

    /// The number after a keyword such as `numJoints`.
    int count(std::string_view keyword, int lowest = 0, int highest = std::numeric_limits<int>::max()) {
        expect(keyword);
        return integer("a count", lowest, highest);
    }

    /// In parentheses.
    template <int N>
    Eigen::Vector<double, N> vector() {
        Eigen::Vector<double, N> values;
        expect("(");
        for (double& value : values) {
            value = number();
        }
        expect(")");
        return values;
    }

private:
    bool is_next(std::string_view word) {
        return lexer_.peek().kind != decl::TokenKind::string && lexer_.peek().is(word);
    }

    decl::Token take(const decl::Token& token) {
        line_ = token.line;
        return token;
    }

    [[noreturn]] static void fail(std::string_view what, const decl::Token& token) {
        throw ModelError::expected(token.line, what, token.text);
    }

    decl::Source source_;
    decl::Lexer lexer_;
    int line_ = 1;
};

/// The files leave out w. Since the engines' quaternions turn the other way, it is the negative root.
inline Eigen::Quaterniond rotation_of(const Eigen::Vector3d& xyz) {
    return Eigen::Quaterniond(-std::sqrt(std::abs(1 - xyz.squaredNorm())), xyz.x(), xyz.y(), xyz.z()).normalized();
}

}  // namespace formats::md5
