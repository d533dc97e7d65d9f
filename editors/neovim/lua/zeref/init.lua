-- Starts zeref-lsp in Zeref workspaces. The plugin knows no single operation.
local M = {}

---@param path string
---@return string? root the nearest workspace root at or above `path`
function M.find_root(path)
  for folder in vim.fs.parents(vim.fs.joinpath(path, "_")) do
    local function has(name)
      return vim.uv.fs_stat(vim.fs.joinpath(folder, name)) ~= nil
    end
    local is_clone = (folder .. "/"):find("/.zeref/", 1, true)
    if not is_clone and (has("config/PROJECT.md") or has("zeref-registry.json") or (has("PRIVACY.md") and has("memory"))) then
      return folder
    end
  end
end

---@param options? { cmd?: string[] }
function M.setup(options)
  vim.lsp.config("zeref", {
    cmd = (options or {}).cmd or { "zeref-lsp", "--stdio" },
    filetypes = { "markdown", "json", "jsonl" },
    init_options = { prompts = true },
    root_dir = function(buffer, start)
      local root = M.find_root(vim.api.nvim_buf_get_name(buffer))
      if root then
        start(root)
      end
    end,
    on_init = function(client)
      for _, name in ipairs(client.server_capabilities.executeCommandProvider.commands) do
        client.commands[name] = function(command)
          require("zeref.operation").run(client, name, (command.arguments or {})[1] or {})
        end
      end
    end,
  })
  vim.lsp.enable("zeref")
  M.configured = true
end

return M
