// A plain ground that holes open in. Your own shader needs only the two calls to Holes.hlsl.
Shader "Groundwork/Ground"
{
    Properties
    {
        _Color ("Colour", Color) = (0.6, 0.55, 0.45, 1)
        _MainTex ("Texture", 2D) = "white" {}
    }

    CGINCLUDE
    #include "Host.hlsl"
    #include "Holes.hlsl"

    float4 _Color;
    float4 _MainTex_ST;
    Texture2D _MainTex;
    SamplerState sampler_MainTex;

    struct Surface
    {
        float3 position : TEXCOORD0;
        float3 normal : TEXCOORD1;
        float2 uv : TEXCOORD2;
        float4 pixel : SV_Position;
    };

    Surface place(float4 vertex : POSITION, float3 normal : NORMAL, float2 uv : TEXCOORD0)
    {
        Surface surface;
        surface.position = mul(unity_ObjectToWorld, vertex).xyz;
        surface.normal = UnityObjectToWorldNormal(normal);
        surface.uv = uv * _MainTex_ST.xy + _MainTex_ST.zw;
        surface.pixel = gw_project(surface.position);
        return surface;
    }

    void cut_holes(Surface surface)
    {
        if (gw_hole_cuts(surface.position))
        {
            discard;
        }
    }

    float4 shade(Surface surface) : SV_Target
    {
        float3 albedo = _Color.rgb * _MainTex.Sample(sampler_MainTex, surface.uv).rgb;
    #ifdef UNITY_COLORSPACE_GAMMA
        albedo = pow(abs(albedo), 2.2);
    #endif
        cut_holes(surface);
        float3 normal = normalize(surface.normal);
        float3 light = u_sun_color * max(dot(normal, u_sun_direction), 0.0) + gw_ambient(surface.position, normal);
        return gw_output(float4(gw_hole_lip(surface.position, albedo * light), 1.0), surface.position);
    }

    float4 write_depth(Surface surface) : SV_Target
    {
        cut_holes(surface);
        return host_depth(surface.position);
    }

    float4 write_normal(Surface surface) : SV_Target
    {
        cut_holes(surface);
        return float4(normalize(surface.normal), 0.0);
    }
    ENDCG

    SubShader
    {
        Tags { "Queue" = "AlphaTest" }
        Pass
        {
            CGPROGRAM
            #pragma target 3.5
            #pragma vertex place
            #pragma fragment shade
            ENDCG
        }

        // URP draws these two first, for depth priming, its depth texture and ambient occlusion.
        Pass
        {
            Tags { "LightMode" = "DepthOnly" }
            ColorMask R
            CGPROGRAM
            #pragma target 3.5
            #pragma vertex place
            #pragma fragment write_depth
            ENDCG
        }
        Pass
        {
            Tags { "LightMode" = "DepthNormals" }
            CGPROGRAM
            #pragma target 3.5
            #pragma vertex place
            #pragma fragment write_normal
            ENDCG
        }
    }
}
