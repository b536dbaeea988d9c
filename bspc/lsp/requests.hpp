#pragma once

// The answers to the editor's requests. Each takes the request's parameters, and returns its result.

#include "lsp/session.hpp"

namespace bspc::lsp {

Json code_actions(Session& session, const Json& params);
Json completion(Session& session, const Json& params);
Json definition(Session& session, const Json& params);
Json document_symbols(Session& session, const Json& params);
Json hover(Session& session, const Json& params);
Json references(Session& session, const Json& params);
Json workspace_symbols(Session& session, const Json& params);

/// The `diagnostics` of a publishDiagnostics.
Json diagnostics_of(Session& session, const Path& path);

// What those share.

/// The file that a request's `textDocument` names.
std::optional<View> view_for(Session& session, const Json& params);

/// As decl::Analysis::mentions_at(), at a request's `position`.
std::vector<decl::Mention> mentions_for(const Session& session, const View& view, const Json& params);

/// The file that a mention of an image, a sample, a model or a GUI leads to, or null.
const formats::GameFile* file_for(const LiveGame& game, const decl::Mention& mention);

/// The declaration that wins a name, and the file that it is in.
std::optional<std::pair<decl::FileId, decl::Symbol>> symbol_for(const LiveGame& game, const decl::Mention& mention);

/// Where the editor can open one of a game's declaration files.
std::string uri_of_file(Session& session, const LiveGame& game, decl::FileId file);

Json location_of(const std::string& uri, const decl::Source& source, decl::Span span, Encoding encoding);

/// How well a name fits what has been typed, in any letter case: 0 if it starts with it, 1 if it holds it, 2 if it
/// holds its letters in order, and nothing otherwise.
std::optional<int> rank_of_match(std::string_view name, std::string_view typed);

}  // namespace bspc::lsp
