using System;
using System.Runtime.InteropServices;
using UnityEngine;

namespace Groundwork.Components
{
    /// <summary>Words on the GPU, which the shaders read in place of a mesh. It grows to fit.</summary>
    sealed class ShaderBuffer<T> : IDisposable where T : struct
    {
        static readonly int WordsAnItem = Marshal.SizeOf<T>() / sizeof(uint);

        /// <summary>Null until something has been uploaded.</summary>
        public GraphicsBuffer Words { get; private set; }

        public int Count { get; private set; }

        public ShaderBuffer<T> Upload(Buffer<T> items) => Upload(items.Items, items.Count);

        public ShaderBuffer<T> Upload(T[] items, int count)
        {
            Count = count;
            if (count == 0)
            {
                return this;
            }
            if (Words == null || Words.count < count * WordsAnItem)
            {
                Dispose();
                Words = new GraphicsBuffer(GraphicsBuffer.Target.Raw, items.Length * WordsAnItem, sizeof(uint));
            }
            Words.SetData(items, 0, 0, count);
            return this;
        }

        public void Dispose()
        {
            Words?.Dispose();
            Words = null;
        }
    }
}
