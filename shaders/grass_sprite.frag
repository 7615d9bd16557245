// Goes with grass_sprite.vert, after host.glsl and grass.glsl. The textures are those of
// gw_grass_paint_sprite or your own: 8 bits, uploaded as they are, with the top row first.
uniform sampler2D u_sprite;       // sRGB colour; alpha cuts it out.
uniform sampler2D u_normal_map;   // Red is right, green is up, blue is toward the camera.
uniform float u_sprite_has_color; // 0 colours a grey sprite by the field's; 1 keeps its own.

in vec3 v_position;
in vec2 v_uv;
in vec3 v_tint;
in vec4 v_wear;
in vec3 v_light;
in vec3 v_glow;
in vec3 v_to_light;

out vec4 o_color;

#define light_near u_grass[12].w
#define light_far u_grass[13].w
#define highlight_power u_grass[14].w
#define highlight_strength u_grass[15].w
#define light_color u_grass[16].rgb
#define shade_color u_grass[17].rgb

// The classic light works in the picture's plane, where the ground's depth is seen at 45 degrees.
vec3 point_light(vec2 normal)
{
    float reach = 1.0 - grass_saturate((length(v_to_light) - light_near) / max(light_far - light_near, 1e-4));
    vec2 on_screen = vec2(v_to_light.x, 0.70710678 * (v_to_light.y - v_to_light.z));
    float facing = grass_saturate(dot(normal, on_screen) / max(length(on_screen), 1e-4));
    float highlight = highlight_strength * pow(max(facing, 1e-6), highlight_power);
    return mix(shade_color, light_color, reach) + light_color * highlight * reach;
}

void main()
{
    vec4 sprite = texture(u_sprite, v_uv);
    vec2 normal = 2.0 * texture(u_normal_map, v_uv).xy - 1.0;
    if (sprite.a < 0.4) {
        discard;
    }
    vec3 albedo = pow(sprite.rgb, vec3(2.2)) * mix(v_tint, vec3(1.0), u_sprite_has_color);
    albedo = mix(albedo, v_wear.rgb * max(sprite.r, max(sprite.g, sprite.b)), v_wear.a);
    float tip = (1.0 - v_uv.y) * (1.0 - v_uv.y);
    vec3 color = albedo * v_light * point_light(normal) + v_glow * tip * tip;
    o_color = gw_output(vec4(color, 1.0), v_position);
}
