-- Neovim leaves code lenses off. 0.12 keeps them fresh once they are enabled; 0.11 has to be told when.
local M = {}

local codelens = vim.lsp.codelens

---Not codelens.refresh(), which does nothing while an earlier request is out, and so leaves stale lenses.
local function request(buffer)
  for _, client in ipairs(vim.lsp.get_clients({ bufnr = buffer, name = "zeref" })) do
    local document = vim.lsp.util.make_text_document_params(buffer)
    client:request("textDocument/codeLens", { textDocument = document }, codelens.on_codelens, buffer)
  end
end

---@param buffer integer
function M.enable(_, buffer)
  if codelens.enable then
    return codelens.enable(true, { bufnr = buffer })
  end
  vim.api.nvim_create_autocmd({ "BufEnter", "TextChanged", "InsertLeave", "FileChangedShellPost" }, {
    group = vim.api.nvim_create_augroup("zeref.lenses." .. buffer, {}),
    buffer = buffer,
    callback = vim.schedule_wrap(function()
      request(buffer)
    end),
  })
  request(buffer)
end

---@param client_id integer
function M.refresh(client_id)
  local client = vim.lsp.get_client_by_id(client_id)
  for buffer in pairs(client and not codelens.enable and client.attached_buffers or {}) do
    request(buffer)
  end
end

return M
