-- Each of ARGV is a command with its arguments. Returns those that our user may not run.
local forbidden = {}
for _, line in ipairs(ARGV) do
  local words = {}
  for word in line:gmatch('%S+') do words[#words + 1] = word end
  if not redis.acl_check_cmd(unpack(words)) then forbidden[#forbidden + 1] = line end
end
return forbidden
