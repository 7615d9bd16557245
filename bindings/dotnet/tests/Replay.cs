using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text;
using Groundwork;

/// <summary>
/// Makes the calls of a trace through the public binding, and compares every answer with the native
/// one. tests/golden/tools/recorder.mjs gives the format, and tools/replay.mjs writes <c>Call</c>.
/// </summary>
sealed partial class Replay
{
    readonly Dictionary<ulong, NativeObject> objects = new Dictionary<ulong, NativeObject>();
    Queue<byte[]> inputs, outputs;

    public static List<Record> Read(string path)
    {
        var records = new List<Record>();
        using (var reader = new BinaryReader(new MemoryStream(File.ReadAllBytes(path))))
        {
            while (reader.BaseStream.Position < reader.BaseStream.Length)
            {
                int tag = reader.ReadInt32(), length = reader.ReadInt32();
                byte[] item = length < 0 ? null : reader.ReadBytes(length);
                switch (tag)
                {
                    case 0: records.Add(new Record { Name = Encoding.UTF8.GetString(item) }); break;
                    case 1: records.Last().Inputs.Add(item); break;
                    case 2: records.Last().Code = (ResultCode)BitConverter.ToInt32(item, 0); break;
                    default: records.Last().Outputs.Add(item); break;
                }
            }
        }
        return records;
    }

    public void Play(Record record)
    {
        inputs = new Queue<byte[]>(record.Inputs);
        outputs = new Queue<byte[]>(record.Outputs);
        if (record.Code == ResultCode.Ok)
        {
            Call(record.Name);
            Expect.That(inputs.Count == 0 && outputs.Count == 0, "every input used and every output compared");
        }
        else if (record.Code != ResultCode.ShortBuffer) // A Buffer is never short of room.
        {
            Expect.Equal(record.Code, Expect.Throws<GroundworkException>(() => Call(record.Name)).Code);
        }
    }

    static T[] Decode<T>(byte[] bytes) where T : struct => MemoryMarshal.Cast<byte, T>(bytes).ToArray();

    /// <summary>After its size, a parameter struct holds its rows in order.</summary>
    static T DecodeParams<T>(byte[] bytes) where T : Parameters, new()
    {
        var parameters = new T();
        int at = sizeof(uint);
        foreach (FieldInfo field in parameters.Table.Rows.Select(row => typeof(T).GetField(row.Field)))
        {
            Type type = field.FieldType;
            uint word = BitConverter.ToUInt32(bytes, at);
            field.SetValue(
                parameters,
                type == typeof(Vec3) ? Decode<Vec3>(bytes.Skip(at).ToArray())[0]
                : type == typeof(float) ? BitConverter.ToSingle(bytes, at)
                : type.IsEnum ? Enum.ToObject(type, word)
                : Convert.ChangeType(word, type));
            at += type == typeof(Vec3) ? 3 * sizeof(float) : sizeof(uint);
        }
        return parameters;
    }

    T[] Items<T>() where T : struct => Decode<T>(inputs.Dequeue());

    T Value<T>() where T : struct => Items<T>().Single();

    T? Optional<T>() where T : struct => Items<T>().Select(item => (T?)item).SingleOrDefault();

    T Object<T>() where T : NativeObject => (T)Items<ulong>().Select(address => objects[address]).SingleOrDefault();

    T Params<T>() where T : Parameters, new() => inputs.Dequeue() is byte[] bytes ? DecodeParams<T>(bytes) : null;

    void Remember(NativeObject made)
    {
        ulong address = Decode<ulong>(outputs.Dequeue()).SingleOrDefault();
        Expect.Equal(address == 0, made.IsLeftOut);
        objects[address] = made;
    }

    void Same<T>(T found) where T : struct => SameItems(new[] { found });

    /// <summary>There is nothing to compare where the C program passed NULL, and so did not ask.</summary>
    void SameItems<T>(IEnumerable<T> found) where T : struct
    {
        byte[] native = outputs.Dequeue();
        Expect.That(
            native == null || MemoryMarshal.AsBytes(new Span<T>(found.ToArray())).SequenceEqual(native),
            $"the native {typeof(T).Name}");
    }

    void SameParams<T>(T found) where T : Parameters, new() =>
        Expect.SameFields(DecodeParams<T>(outputs.Dequeue()), found);

    public sealed class Record
    {
        public readonly List<byte[]> Inputs = new List<byte[]>(), Outputs = new List<byte[]>();
        public string Name;
        public ResultCode Code;
    }
}
