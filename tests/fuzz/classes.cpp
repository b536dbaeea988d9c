#include "formats/editor_classes.hpp"
#include "fuzz/target.hpp"

namespace fuzz {
namespace {

/// Reads the input both as an .fgd and as a .def.
bool run(std::string_view input) {
    bool is_accepted = false;
    for (const char* name : {"a.fgd", "a.def"}) {
        formats::EditorClasses classes;
        decl::Diagnostics faults;
        classes.add({name, std::string(input)}, faults);
        require(faults.list().size() <= formats::kMostClassFileFaults, "the faults are bounded");
        for (const decl::Diagnostic& fault : faults.list()) {
            require(fault.line > 0 && fault.column > 0 && !fault.message.empty(), "a fault has a place and a message");
        }
        for (const auto& [key, found] : classes.all()) {
            require(!key.empty() && classes.find(found.name) == &found, "a class is found by its name");
            require(!classes.keys_of(found).empty() || found.keys.empty(), "a class has its own keys");
        }
        is_accepted = is_accepted || (faults.empty() && !classes.all().empty());
    }
    return is_accepted;
}

void mutate(std::string& input, Mutator& mutator) {
    (mutator.below(2) == 0 ? mutate_bytes : mutate_text)(input, mutator);
}

}  // namespace

const Target kClasses{"classes", run, mutate};

}  // namespace fuzz
