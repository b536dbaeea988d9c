-- What neovim_test.bash has Neovim do. Columns here are bytes, and the server's are code units.

local function expect(actual, expected)
  assert(vim.deep_equal(actual, expected), "expected " .. vim.inspect(expected) .. ", but got " .. vim.inspect(actual))
end

local function eventually(get, expected)
  vim.wait(30000, function() return vim.deep_equal(get(), expected) end, 20)
  expect(get(), expected)
end

local function underlined(buffer)
  return function()
    return vim.tbl_map(function(fault)
      local line = vim.api.nvim_buf_get_lines(buffer, fault.lnum, fault.lnum + 1, true)[1]
      return fault.code .. " " .. line:sub(fault.col + 1, fault.end_col)
    end, vim.diagnostic.get(buffer))
  end
end

local function client()
  return (vim.lsp.get_clients or vim.lsp.get_active_clients)()[1]
end

local function ask(method, word)
  assert(vim.fn.search(word, "w") > 0)
  local params = vim.lsp.util.make_position_params(0, client().offset_encoding)
  params.range = { start = params.position, ["end"] = params.position }
  params.context = { diagnostics = {} }
  return assert(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 30000))[client().id].result
end

local function run()
  local lamps = vim.api.nvim_get_current_buf()
  eventually(function() return client() ~= nil and client().initialized end, true)

  -- A slip is underlined, and its fix mends it.
  vim.cmd([[5s/rgb/rbg/]])
  eventually(underlined(lamps), { "unknown-keyword rbg" })
  vim.lsp.util.apply_workspace_edit(ask("codeAction", "rbg")[1].edit, client().offset_encoding)
  expect(vim.fn.getline(5), "\t\t/* é😀 */ rgb flicker[time]")
  eventually(underlined(lamps), {})

  assert(ask("hover", "flicker").contents.value:find("Value: 0, 0.5, 1", 1, true))
  expect(ask("completion", "ker\\[").items[1].label, "flicker")

  -- The definition is in another file, where an unsaved edit breaks this one.
  vim.fn.search("flicker", "w")
  vim.lsp.buf.definition()
  eventually(function() return { vim.fn.expand("%:t"), vim.fn.expand("<cword>") } end, { "tables.mtr", "flicker" })
  vim.cmd([[s/flicker/glow/]])
  eventually(underlined(lamps), { "unknown-table flicker" })

  -- Another program adds a file, and nobody tells the server.
  vim.fn.writefile({ "table flicker { { 1, 2 } }" }, "materials/more.mtr")
  eventually(underlined(lamps), {})
end

local passed, reason = pcall(run)
if not passed then
  io.stderr:write("FAILED: " .. tostring(reason) .. "\n")
end
vim.cmd(passed and "qall!" or "cquit")
