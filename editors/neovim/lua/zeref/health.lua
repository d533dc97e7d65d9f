-- :checkhealth zeref
local M = {}

local function check_program(program)
  local result = vim.system({ program, "--version" }, { text = true }):wait(30000)
  if result.code == 0 then
    vim.health.ok(("%s at %s"):format(vim.trim(result.stdout), vim.fn.exepath(program)))
  else
    vim.health.error(("`%s --version` failed: %s"):format(program, vim.trim(result.stderr or "")), "Install it again.")
  end
  return result.code == 0
end

local function check_workspace(server, root)
  local client = server.connect(root)
  local answer = client and server.ask(client, "zeref/status")
  if not answer then
    return vim.health.error("The server does not answer in " .. root, "Read " .. vim.lsp.log.get_filename())
  end
  for _, status in ipairs(answer.workspaces) do
    vim.health.ok(
      ("%s: privacy %s, team %s, %d waiting"):format(status.root, status.privacy, status.team, #status.waiting)
    )
    if type(status.readOnly) == "string" then
      vim.health.warn(status.readOnly)
    end
  end
end

function M.check()
  vim.health.start("Server")
  local options = require("zeref").options
  if not options then
    return vim.health.error("The plugin is not set up.", 'It needs Neovim 0.11 or later, and require("zeref").setup().')
  end
  local server, roots = require("zeref.server"), require("zeref.root")
  if server.problem() then
    return vim.health.error(server.problem())
  end
  if not check_program(options.cmd[1]) then
    return
  end

  vim.health.start("Workspace")
  -- The current buffer is the health report, so the user's file is the alternate one.
  local root = roots.find(vim.fn.expand("#:p")) or roots.current()
  if root then
    check_workspace(server, root)
  else
    vim.health.info("There is no Zeref workspace here. :Zeref init creates one.")
  end
end

return M
