// Only the signatures that the sample and the manual use, so that a change to the package which
// breaks them is noticed. It is never run, and proves nothing about Unity's side.
namespace UnityEngine
{
    public class Object { public static void Destroy(Object thing) { } }
    public class MonoBehaviour : Object { public Transform transform => null; }
    public class Transform { public Vector3 position { get; set; } }
    public enum PrimitiveType { Sphere, Cube }
    public enum KeyCode { UpArrow, RightArrow, DownArrow, LeftArrow, Space }
    public static class Debug { public static void Log(object message) { } }
    public static class Time { public static float deltaTime => 0; }

    public class GameObject : Object
    {
        public Transform transform => null;
        public static GameObject CreatePrimitive(PrimitiveType type) => null;
    }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public static Vector3 MoveTowards(Vector3 current, Vector3 target, float most) => target;
    }

    public static class Input
    {
        public static bool GetKey(KeyCode key) => false;
        public static bool GetKeyDown(KeyCode key) => false;
    }

    public static class PlayerPrefs
    {
        public static bool HasKey(string key) => false;
        public static string GetString(string key) => "";
        public static void SetString(string key, string value) { }
        public static void Save() { }
    }
}
