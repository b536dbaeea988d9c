#include "libdecl/sample.hpp"

#include <array>

namespace decl {

Library library_of(DialectId id, const std::string& text, DeclType type) {
    Library library(dialect(id));
    library.add(Source("test", text), type);
    return library;
}

Diagnostics check_first(const Library& library) {
    return library.check(std::array{FileId{0}});
}

std::string rules_of(const Diagnostics& diagnostics) {
    std::string rules;
    for (const Diagnostic& each : diagnostics.list()) {
        rules.append(rules.empty() ? "" : " ").append(each.rule);
    }
    return rules;
}

std::vector<std::string> places_of(const Diagnostics& diagnostics) {
    std::vector<std::string> places;
    for (const Diagnostic& each : diagnostics.list()) {
        places.push_back(std::to_string(each.line) + ':' + std::to_string(each.column) + ' ' + each.rule);
    }
    return places;
}

std::string messages_of(const Diagnostics& diagnostics) {
    std::string messages;
    for (const Diagnostic& each : diagnostics.list()) {
        messages.append(each.message).append("\n");
    }
    return messages;
}

float value_of(const Expression& expression, const Library& library, const std::vector<float>& variables) {
    std::vector<float> stack(expression.stack_size());
    return evaluate(expression.program(), {variables, library.tables()}, stack);
}

}  // namespace decl
