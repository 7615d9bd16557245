using System;
using System.Linq;
using Groundwork.Components;
using UnityEngine;
using UnityEngine.AI;

/// <summary>A scene with a floor, its navmesh and a camera.</summary>
sealed class Stage : IDisposable
{
    public Stage(bool playing = true)
    {
        Application.isPlaying = playing;
        Debug.Errors.Clear();
        Vector3[] corners = Array.ConvertAll(Flat.Corners, corner => (Vector3)corner);
        Add<MeshCollider>(0, 0, 0).sharedMesh = new Mesh { vertices = corners, triangles = Flat.Indices };
        NavMesh.Baked = new NavMeshTriangulation { vertices = corners, indices = Flat.Indices, areas = new int[2] };
        Camera = Add<Camera>(0, 3, -3);
        Host = Add<GroundworkWorld>(0, 0, 0);
    }

    public GroundworkWorld Host { get; }

    public Camera Camera { get; }

    public static void Send(string message) =>
        GameObject.All.Where(each => each.activeSelf).ToList().ForEach(each => each.Send(message));

    public T Add<T>(float x, float y, float z) where T : Component, new()
    {
        var holder = new GameObject(typeof(T).Name);
        holder.transform.position = new Vector3(x, y, z);
        return holder.AddComponent<T>();
    }

    public GroundworkProp AddCrate(float x, float z)
    {
        GameObject crate = Add<Rigidbody>(x, 0.5f, z).gameObject;
        crate.AddComponent<BoxCollider>();
        return crate.AddComponent<GroundworkProp>();
    }

    /// <summary>A body falls while it ignores the floor's layer, and otherwise stays.</summary>
    public void Run(int ticks)
    {
        for (int i = 0; i < ticks; i++)
        {
            Send("FixedUpdate");
            foreach (Rigidbody body in GameObject.All.SelectMany(each => each.GetComponentsInChildren<Rigidbody>()))
            {
                if (!body.isKinematic && (body.excludeLayers & 1) != 0)
                {
                    body.Moving += Physics.gravity * Time.fixedDeltaTime;
                    body.position += body.Moving * Time.fixedDeltaTime;
                }
            }
            Send("Update");
        }
    }

    public void Dispose()
    {
        Send("OnDisable");
        GameObject.All.Clear();
        Graphics.Drawn = null;
    }
}
