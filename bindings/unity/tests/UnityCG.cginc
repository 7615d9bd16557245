// Declares what the package's shaders take from Unity's file of this name, so that they compile here.
float4x4 UNITY_MATRIX_V;
float4x4 UNITY_MATRIX_VP;
float4x4 unity_CameraProjection;
float4x4 unity_ObjectToWorld;
float3 _WorldSpaceCameraPos;

float3 UnityObjectToWorldNormal(float3 normal)
{
    return normal;
}
