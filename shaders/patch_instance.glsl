// One gw_patch, as instance attributes, for patch.vert and steam.vert. There are no vertex
// attributes: every six vertices, drawn as triangles, make one quad of the instance.
layout(location = 0) in vec4 a_position_oil;
layout(location = 1) in vec4 a_normal_wet;
layout(location = 2) in vec4 a_tangent_charred;
layout(location = 3) in vec4 a_extent;
layout(location = 4) in vec2 a_glow_steam;
layout(location = 5) in uint a_random;
