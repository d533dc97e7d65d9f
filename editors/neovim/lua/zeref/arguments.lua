-- Reads the text after `:Zeref OPERATION`. It is the command line's syntax, but free text needs no quotes.
local M = {}

local function is_option(word)
  return word:find("^%-%-%a") ~= nil
end

---Words as they were typed. Quoted text is one word.
local function split(line)
  local words = {}
  local rest = vim.trim(line) .. " "
  while rest:find("%S") do
    local option, after_option = rest:match("^(%-%-%a[%w-]*)=(.*)")
    local quote, inside, after_quote = rest:match("^(['\"])(.-)%1%s(.*)")
    local word, after_word = rest:match("^(%S+)(.*)")
    table.insert(words, option or (quote and quote .. inside .. quote) or word)
    rest = (after_option or after_quote or after_word):gsub("^%s+", "")
  end
  return words
end

local function unquoted(word)
  local _, inside = word:match("^(['\"])(.*)%1$")
  return inside
end

---Takes the words up to the next option as one text. Quotes around all of it are dropped; quotes within it stay.
local function take_text(words)
  local taken = {}
  while words[1] and not is_option(words[1]) do
    table.insert(taken, table.remove(words, 1))
  end
  return #taken == 1 and unquoted(taken[1]) or table.concat(taken, " ")
end

local function take_word(words)
  local word = table.remove(words, 1)
  return unquoted(word) or word
end

---The parameter that a word such as `--reason` names.
function M.flag(parameters, word)
  return vim.iter(parameters):find(function(parameter)
    return "--" .. parameter.name == word
  end)
end

local function take_value(words, parameter, answers)
  if parameter.kind == "flag" then
    return true
  end
  local function take()
    return (vim.list_contains(parameter.choices, words[1]) and take_word or take_text)(words)
  end
  if parameter.kind ~= "list" then
    return take()
  end
  local items = answers[parameter.name] or {}
  while words[1] and not is_option(words[1]) do
    table.insert(items, take())
  end
  return items
end

---@param parameters table[] from the catalog
---@return table? answers
---@return string? problem
function M.parse(parameters, line)
  local positionals = vim.tbl_filter(function(parameter)
    return parameter.positional
  end, parameters)
  local answers, words = {}, split(line)
  while words[1] do
    if is_option(words[1]) then
      local option = table.remove(words, 1)
      local parameter = M.flag(parameters, option)
      if not parameter then
        return nil, ("There is no option %s. If it is part of your text, put the text in quotes."):format(option)
      elseif parameter.kind ~= "flag" and (not words[1] or is_option(words[1])) then
        return nil, option .. " needs a value."
      end
      answers[parameter.name] = take_value(words, parameter, answers)
    elseif #positionals > 0 then
      local parameter = table.remove(positionals, 1)
      answers[parameter.name] = #positionals > 0 and take_word(words) or take_value(words, parameter, answers)
    else
      return nil, ("Put an option before `%s`. <Tab> lists them."):format(words[1])
    end
  end
  return answers
end

return M
