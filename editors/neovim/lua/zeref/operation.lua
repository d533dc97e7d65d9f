-- Runs an operation: asks its questions, offers to save, and reloads what it wrote.
local M = {}

local function notify(message, level)
  vim.notify("Zeref: " .. message, level or vim.log.levels.INFO)
end

local function cancelled()
  notify("Cancelled. Nothing was written.")
end

local function ask(question, answered)
  if question.confirm then
    vim.ui.select({ "Yes", "No" }, { prompt = question.prompt }, function(item)
      answered(item == "Yes" or nil)
    end)
  elseif #question.choices > 0 then
    local function format(choice)
      return choice.label == "" and choice.value or (choice.value .. "  " .. choice.label)
    end
    vim.ui.select(question.choices, { prompt = question.prompt, format_item = format }, function(choice)
      answered(choice and choice.value)
    end)
  else
    vim.ui.input({ prompt = question.prompt .. " " }, function(text)
      answered(text ~= "" and text or nil)
    end)
  end
end

local function save(root, files)
  for _, file in ipairs(files) do
    local buffer = vim.fn.bufadd(vim.fs.joinpath(root, file))
    vim.api.nvim_buf_call(buffer, function()
      vim.cmd("silent write")
    end)
  end
end

---@param client vim.lsp.Client
---@param command string
---@param arguments table
function M.run(client, command, arguments)
  arguments = vim.tbl_extend("keep", arguments, { root = client.root_dir })
  client:request("workspace/executeCommand", { command = command, arguments = { arguments } }, function(failure, outcome)
    if failure then
      notify(failure.message, vim.log.levels.ERROR)
    elseif outcome.status == "questions" then
      if outcome.message ~= "" then
        notify(outcome.message)
      end
      ask(outcome.questions[1], function(answer)
        if answer == nil then
          return cancelled()
        end
        M.run(client, command, vim.tbl_extend("force", arguments, { [outcome.questions[1].name] = answer }))
      end)
    elseif outcome.status == "unsaved" then
      vim.ui.select({ "Save and retry", "Cancel" }, { prompt = outcome.message }, function(_, index)
        if index ~= 1 then
          return cancelled()
        end
        save(arguments.root, outcome.files)
        M.run(client, command, arguments)
      end)
    else
      vim.cmd.checktime()
      notify(outcome.message, outcome.status ~= "done" and vim.log.levels.WARN or nil)
    end
  end)
end

return M
