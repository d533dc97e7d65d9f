vim.opt.runtimepath:prepend(vim.env.ZEREF_PLUGIN)
require("zeref").setup({ cmd = { vim.env.ZEREF_COMMAND, "--stdio" } })

vim.ui.select = function(items, options, choose)
  for index, item in ipairs(items) do
    if options.format_item(item):find("keep B") then
      return choose(item, index)
    end
  end
  error("no action keeps B")
end
vim.ui.input = function(_, answer)
  answer("Typos matter")
end

local function eventually(what, condition)
  assert(vim.wait(30000, condition, 20), what)
end

vim.cmd.edit("memory/CONFLICTS.md")
eventually("the diagnostic shows", function()
  return #vim.diagnostic.get(0) == 1 and vim.diagnostic.get(0)[1].code == "conflict-open"
end)
vim.api.nvim_win_set_cursor(0, { vim.diagnostic.get(0)[1].lnum + 3, 0 })
vim.lsp.buf.code_action()
eventually("the buffer reloads and the diagnostic goes", function()
  return vim.fn.search("Typos matter", "nw") > 0 and #vim.diagnostic.get(0) == 0
end)
