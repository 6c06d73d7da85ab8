struct Sum { vec4 parts[2]; mat2x3 m; }; const int N = 2; vec2 taps[] = vec2[](CC_Time.xy, vec2(1));
float max(float a, out Sum s, int c) { if (c > N) return c; }
void main() { for (Sum s; s.m[0].x < 1; ) do gl_FragColor += N == 1 ? s.parts[1] : vec4(max(1, s, 2)); while (false); }
