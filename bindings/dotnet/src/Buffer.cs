using System;
using System.Collections;
using System.Collections.Generic;

namespace Groundwork
{
    /// <summary>
    /// A list that calls fill. It grows to fit and never shrinks, so one that is kept from frame to
    /// frame makes no garbage.
    /// </summary>
    public sealed class Buffer<T> : IReadOnlyList<T> where T : struct
    {
        /// <summary>Starts with room for <paramref name="capacity"/> items.</summary>
        public Buffer(int capacity = 64)
        {
            Items = new T[Math.Max(capacity, 1)];
        }

        /// <summary>How many items the last call gave.</summary>
        public int Count { get; internal set; }

        /// <summary>The storage, for an upload. Growing replaces it.</summary>
        public T[] Items { get; private set; }

        /// <summary>The first <see cref="Count"/> items of the storage.</summary>
        public Span<T> Span => new Span<T>(Items, 0, Count);

        /// <inheritdoc/>
        public T this[int index]
        {
            get
            {
                if (index < 0 || index >= Count)
                {
                    throw new ArgumentOutOfRangeException(nameof(index));
                }
                return Items[index];
            }
        }

        /// <summary>A copy that the next call leaves alone.</summary>
        public T[] ToArray() => Span.ToArray();

        /// <summary>For <c>foreach</c>, with no garbage.</summary>
        public Enumerator GetEnumerator() => new Enumerator(this);

        IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        internal static void Empty(Buffer<T> buffer, string name)
        {
            if (buffer == null)
            {
                throw new ArgumentNullException(name);
            }
            buffer.Count = 0;
        }

        /// <summary>Makes room, and drops what is there if it has to grow.</summary>
        internal void Reserve(int count)
        {
            if (count > Items.Length)
            {
                Items = new T[Math.Max(count, Items.Length + Items.Length / 2)];
            }
        }

        internal Buffer<T> Fill(ReadOnlySpan<T> items)
        {
            Reserve(items.Length);
            items.CopyTo(Items);
            Count = items.Length;
            return this;
        }

        internal Buffer<T> Append(ReadOnlySpan<T> items)
        {
            Span<T> before = Span;
            Reserve(Count + items.Length);
            before.CopyTo(Items);
            items.CopyTo(new Span<T>(Items, Count, items.Length));
            Count += items.Length;
            return this;
        }

        /// <summary>Walks a buffer.</summary>
        public struct Enumerator : IEnumerator<T>
        {
            readonly Buffer<T> buffer;
            int index;

            internal Enumerator(Buffer<T> buffer)
            {
                this.buffer = buffer;
                index = -1;
            }

            /// <inheritdoc/>
            public T Current => buffer.Items[index];

            object IEnumerator.Current => Current;

            /// <inheritdoc/>
            public bool MoveNext() => ++index < buffer.Count;

            /// <inheritdoc/>
            public void Reset() => index = -1;

            /// <inheritdoc/>
            public void Dispose() { }
        }
    }
}
