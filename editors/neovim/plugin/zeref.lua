if vim.fn.has("nvim-0.11") == 0 then
  vim.notify_once("Zeref needs Neovim 0.11 or later.", vim.log.levels.ERROR)
elseif not require("zeref").configured then
  require("zeref").setup()
end
