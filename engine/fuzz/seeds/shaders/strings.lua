--[[ Both stages. ]]
local vertex = [==[attribute vec4 a_position; void main() { gl_Position = CC_PMatrix * a_position; }]==]
local fragment = "void main() {\n" .. 'gl_FragColor = vec4(1.0); }'
