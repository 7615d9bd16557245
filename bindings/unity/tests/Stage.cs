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
        SystemInfo.graphicsShaderLevel = 45;
        Debug.Errors.Clear();
        Vector3[] corners = Array.ConvertAll(Flat.Corners, corner => (Vector3)corner);
        Floor = Add<MeshCollider>(0, 0, 0);
        Floor.sharedMesh = new Mesh { vertices = corners, triangles = Flat.Indices };
        NavMesh.Baked = new NavMeshTriangulation { vertices = corners, indices = Flat.Indices, areas = new int[2] };
        Camera = Add<Camera>(0, 3, -3);
        Host = Add<GroundworkWorld>(0, 0, 0);
    }

    public GroundworkWorld Host { get; }

    public Camera Camera { get; }

    public MeshCollider Floor { get; }

    public static void Send(string message) =>
        GameObject.All.Where(each => each.activeSelf).ToList().ForEach(each => each.Send(message));

    public T Add<T>(float x, float y, float z) where T : Component, new()
    {
        var holder = new GameObject(typeof(T).Name);
        holder.transform.position = new Vector3(x, y, z);
        return holder.AddComponent<T>();
    }

    public BoxCollider AddBox(float x, float y, float z, Vector3 size, Component parent = null)
    {
        BoxCollider box = Add<BoxCollider>(x, y, z);
        box.size = size;
        box.gameObject.Parent = parent?.gameObject;
        return box;
    }

    public GroundworkProp AddCrate(float x, float z)
    {
        GameObject crate = Add<Rigidbody>(x, 0.5f, z).gameObject;
        crate.AddComponent<BoxCollider>();
        return crate.AddComponent<GroundworkProp>();
    }

    public void Run(int ticks)
    {
        for (int i = 0; i < ticks; i++)
        {
            Send("FixedUpdate");
            GameObject.All.SelectMany(each => each.Components.OfType<Rigidbody>()).ToList().ForEach(Integrate);
            Send("Update");
        }
    }

    /// <summary>
    /// A body sleeps until it is woken. Then forces move it, and gravity does while it ignores the
    /// floor's layer. Nothing collides or turns.
    /// </summary>
    static void Integrate(Rigidbody body)
    {
        if (!body.isKinematic && !body.IsAsleep)
        {
            Vector3 gravity = (body.excludeLayers & 1) != 0 ? Physics.gravity : Vector3.zero;
            body.Moving += (gravity + body.Force * (1 / body.mass)) * Time.fixedDeltaTime;
            body.position += body.Moving * Time.fixedDeltaTime;
        }
        body.Force = Vector3.zero;
    }

    public void Dispose()
    {
        Send("OnDisable");
        GameObject.All.Clear();
        Graphics.Drawn = null;
    }
}
