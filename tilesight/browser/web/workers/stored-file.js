// One file of the games' folder: blocks that are read when needed, and edits that wait to be stored.
// The size of a block is part of the storage format.
export const BLOCK_BYTES = 32_768;
const READ_AHEAD_BLOCKS = 8;
// Work on thousands of games jumps about in the file, and each block that is not at hand takes a millisecond.
const [CACHED_AT_REST, CACHED_AT_WORK] = [64, 512];
const EMPTY = new Uint8Array(BLOCK_BYTES);

const blocksIn = (size) => Math.ceil(size / BLOCK_BYTES);

export class StoredFile {
  cached = new Map();
  edits = new Map(); // each has the block's `bytes`, and what is stored in its place `before`

  constructor(ask, id, size) {
    Object.assign(this, { ask, id, size });
    this.markStored();
  }

  read(target, position) {
    const length = Math.max(0, Math.min(target.length, this.size - position));
    for (const [number, start, count, done] of pieces(position, length)) {
      const bytes = this.edits.get(number)?.bytes ?? this.stored(number);
      target.set(bytes.subarray(start, start + count), done);
    }
    return length;
  }

  write(source, position) {
    for (const [number, start, count, done] of pieces(position, source.length))
      this.edited(number).set(source.subarray(done, done + count), start);
    this.size = Math.max(this.size, position + source.length);
  }

  resize(size) {
    const blocks = blocksIn(size);
    if (size < this.size && size % BLOCK_BYTES) this.edited(blocks - 1).fill(0, size % BLOCK_BYTES);
    for (const number of this.edits.keys()) if (number >= blocks) this.edits.delete(number);
    this.validBlocks = Math.min(this.validBlocks, blocks);
    this.size = size;
  }

  // What is put back as it was counts for nothing, so a rollback needs no room.
  changes() {
    const differs = ([, { bytes, before }]) => bytes.some((byte, index) => byte !== before[index]);
    return {
      cutFrom: this.validBlocks < this.storedBlocks ? this.validBlocks : undefined,
      blocks: [...this.edits].filter(differs).map(([number, { bytes }]) => [number, bytes]),
    };
  }

  markStored() {
    if (this.validBlocks < this.storedBlocks) this.cached.clear();
    for (const [number, { bytes }] of this.edits) this.keep(number, bytes);
    this.edits.clear();
    this.storedBlocks = this.validBlocks = blocksIn(this.size);
  }

  edited(number) {
    if (!this.edits.has(number)) {
      const before = this.stored(number);
      this.edits.set(number, { bytes: before.slice(), before });
    }
    return this.edits.get(number).bytes;
  }

  stored(number) {
    if (number >= this.validBlocks) return EMPTY;
    if (!this.cached.has(number)) {
      const last = number === this.next ? number + READ_AHEAD_BLOCKS : number;
      this.next = last + 1;
      const { value, outputs } = this.ask("read", { file: this.id, first: number, last });
      this.keep(number, EMPTY); // a block of zeros is not stored
      value.forEach((found, index) => this.keep(found, outputs[index].slice()));
    }
    return this.keep(number, this.cached.get(number));
  }

  keep(number, bytes) {
    this.cached.delete(number);
    this.cached.set(number, bytes);
    this.forget(CACHED_AT_WORK);
    return bytes;
  }

  // The blocks that were used longest ago go first, so a photo does not push out the tables' own.
  forget(kept = CACHED_AT_REST) {
    while (this.cached.size > kept) this.cached.delete(this.cached.keys().next().value);
  }
}

function* pieces(position, length) {
  for (let done = 0; done < length; ) {
    const start = (position + done) % BLOCK_BYTES;
    const count = Math.min(length - done, BLOCK_BYTES - start);
    yield [Math.floor((position + done) / BLOCK_BYTES), start, count, done];
    done += count;
  }
}
