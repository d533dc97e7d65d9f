if not require("zeref").options then
  require("zeref").setup()
end
