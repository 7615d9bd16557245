using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace UnityEngine
{
    public enum HideFlags { None, HideInHierarchy, HideAndDontSave }

    public class Object
    {
        public string name;
        public HideFlags hideFlags;
        public static void Destroy(Object made) => GameObject.All.Remove(made as GameObject);
        public static void DestroyImmediate(Object made) => Destroy(made);
        public static void DontDestroyOnLoad(Object made) { }
    }

    public sealed class GameObject : Object
    {
        public static readonly List<GameObject> All = new List<GameObject>();
        public readonly List<Component> Components = new List<Component>();
        public int layer;
        public GameObject Parent;
        public GameObject(string name) { this.name = name; transform = AddComponent<Transform>(); All.Add(this); }
        public Transform transform { get; }
        public bool activeSelf { get; private set; } = true;
        public SceneManagement.Scene scene => default(SceneManagement.Scene);
        public T[] GetComponentsInChildren<T>() => Components.OfType<T>()
            .Concat(All.Where(each => each.Parent == this && each.activeSelf).SelectMany(each => each.GetComponentsInChildren<T>()))
            .ToArray();

        public T GetComponentInParent<T>() => Components.OfType<T>()
            .Concat(Parent == null ? new T[0] : new[] { Parent.GetComponentInParent<T>() }).FirstOrDefault();

        public T AddComponent<T>() where T : Component, new()
        {
            Components.Add(new T { gameObject = this, name = name });
            return (T)Components.Last();
        }

        public void SetActive(bool active)
        {
            activeSelf = active;
            Send(active ? "OnEnable" : "OnDisable");
        }

        public void Send(string message) => Components.ForEach(each => SendTo(each, message));

        public static void SendTo(Component component, string message) =>
            component.GetType().GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic)?.Invoke(component, null);
    }

    public class Component : Object
    {
        public GameObject gameObject { get; internal set; }
        public Transform transform => gameObject.transform;
        public T[] GetComponents<T>() => gameObject.Components.OfType<T>().ToArray();
        public T GetComponent<T>() => GetComponents<T>().FirstOrDefault();
        public T GetComponentInParent<T>() => gameObject.GetComponentInParent<T>();
        public T[] GetComponentsInChildren<T>() => gameObject.GetComponentsInChildren<T>();
    }

    /// <summary>In world coordinates: a child does not follow its parent.</summary>
    public class Transform : Component
    {
        public Vector3 position, localScale = Vector3.one;
        public Quaternion rotation = Quaternion.identity;
        public Vector3 lossyScale => localScale;
        public Vector3 forward => rotation * new Vector3(0, 0, 1);
        public Matrix4x4 localToWorldMatrix => Matrix4x4.TRS(position, rotation, localScale);
        public Vector3 TransformPoint(Vector3 point) => localToWorldMatrix.MultiplyPoint(point);
        public void SetPositionAndRotation(Vector3 place, Quaternion turn) { position = place; rotation = turn; }
    }

    public class MonoBehaviour : Component { public bool enabled = true; }
    public class MissingComponentException : Exception { public MissingComponentException(string message) : base(message) { } }
    public static class Application { public static bool isPlaying, isBatchMode; public static RuntimePlatform platform; }
    public enum RuntimePlatform { Android }
    public static class SystemInfo { public static int graphicsShaderLevel; }

    public static class Time
    {
        public static float fixedDeltaTime = 0.02f;
        public static double timeAsDouble, fixedTimeAsDouble;
    }

    public static class Debug
    {
        public static readonly List<string> Errors = new List<string>();
        public static void LogWarning(object message, Object context) => LogError(message, context);
        public static void LogError(object message, Object context) => Errors.Add(message.ToString());
    }

    public class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }
    public class RangeAttribute : Attribute { public RangeAttribute(float min, float max) { } }
    public class AddComponentMenu : Attribute { public AddComponentMenu(string menuName) { } }
    public class DefaultExecutionOrder : Attribute { public DefaultExecutionOrder(int order) { } }
    public class RequireComponent : Attribute { public RequireComponent(Type required) { } }
    public class DisallowMultipleComponent : Attribute { }
}

namespace UnityEngine.Events
{
    public class UnityEvent
    {
        Action listeners;
        public void AddListener(Action listener) => listeners += listener;
        public void Invoke() => listeners?.Invoke();
    }

    public class UnityEvent<T>
    {
        Action<T> listeners;
        public void AddListener(Action<T> listener) => listeners += listener;
        public void Invoke(T value) => listeners?.Invoke(value);
    }
}

namespace UnityEngine.SceneManagement
{
    public struct Scene
    {
        public bool isLoaded => true;
        public GameObject[] GetRootGameObjects() => GameObject.All.Where(each => each.Parent == null).ToArray();
        public static bool operator ==(Scene a, Scene b) => true;
        public static bool operator !=(Scene a, Scene b) => false;
        public override bool Equals(object other) => other is Scene;
        public override int GetHashCode() => 0;
    }

    public static class SceneManager
    {
        public static int sceneCount => 1;
        public static Scene GetSceneAt(int index) => default(Scene);
    }
}

namespace UnityEngine.AI
{
    public struct NavMeshTriangulation { public Vector3[] vertices; public int[] indices, areas; }

    public static class NavMesh
    {
        public static NavMeshTriangulation Baked;
        public static NavMeshTriangulation CalculateTriangulation() => Baked;
    }
}
