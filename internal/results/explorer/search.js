// Reading the stored texts, and finding n-grams in them. layer.go describes the format.

const BOUNDARY = 0;

async function inflate(base64) {
  const packed = Uint8Array.fromBase64?.(base64) ?? Uint8Array.from(atob(base64), c => c.charCodeAt(0));
  return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip")));
}

// readElement returns an element's value, and the bytes that follow it.
async function readElement(element) {
  const [head, tail] = await Promise.all(element.textContent.split(" ").map(inflate));
  return Promise.all([head.json(), tail?.arrayBuffer().then(buffer => new Uint8Array(buffer))]);
}

// A Layer is some excerpts as one kind of symbol. A mark is a symbol at its place in a piece.
class Layer {
  static async read(element, notation) {
    return new Layer(...await readElement(element), notation);
  }

  constructor(stored, bytes, notation) {
    Object.assign(this, {notation, symbols: stored.Symbols, pieces: stored.Pieces ?? [], ends: stored.Ends ?? []});
    this.readMarks(stored.Marks ?? []);
    const stream = this.stream = new Int32Array(this.ends.at(-1) ?? 0);
    for (let at = 0, i = 0; i < stream.length; i++) {
      let byte, value = 0, shift = 0;
      do {
        byte = bytes[at++];
        value |= (byte & 127) << shift;
        shift += 7;
      } while (byte > 127);
      stream[i] = value;
    }
    const counted = this.counted;
    this.sizes = this.ends.map((end, excerpt) => {
      let size = 0;
      for (let i = this.start(excerpt); i < end; i++) size += counted[stream[i]];
      return size;
    });
  }

  readMarks(numbers) {
    const count = this.pieces.length, marks = (numbers.length - count) / 3;
    [this.symbol, this.from, this.to] = [0, 0, 0].map(() => new Int32Array(marks));
    [this.firstMark, this.counted] = [0, 0].map(() => new Int32Array(count + 1));
    for (let piece = 0, at = 0, mark = 0; piece < count; piece++) {
      for (let left = numbers[at++]; left > 0; left--, mark++) {
        this.symbol[mark] = numbers[at++];
        this.from[mark] = numbers[at++];
        this.to[mark] = numbers[at++];
        if (this.symbol[mark] != BOUNDARY || this.to[mark] > this.from[mark]) this.counted[piece]++;
      }
      this.firstMark[piece + 1] = mark;
    }
  }

  start(excerpt) { return this.ends[excerpt - 1] ?? 0; }

  // loose folds what a user types much as the texts were folded.
  loose(text) {
    text = text.normalize("NFKC").replace(/[’‘ʼ]/g, "'");
    text = this.notation.KeepCase ? text : text.toLowerCase();
    return this.notation.Unaccented ? text.normalize("NFKD").replace(/\p{Mn}/gu, "") : text;
  }

  // accepted flags the symbols that an item stands for: itself, or else those that fit it loosely.
  accepted(item) {
    const flags = new Uint8Array(this.symbols.length), exact = this.symbols.indexOf(item);
    if (exact > BOUNDARY) return flags.fill(1, exact, exact + 1);
    const escape = text => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    const parts = this.notation.Literal ? [this.loose(item)] : this.loose(item).split("*");
    const pattern = new RegExp(`^${parts.map(escape).join(".*")}$`, "su");
    this.looseSymbols ??= this.symbols.map(symbol => this.loose(symbol));
    this.looseSymbols.forEach((symbol, id) => { flags[id] = id != BOUNDARY && pattern.test(symbol); });
    return flags;
  }

  items(feature) {
    if (this.notation.Spacer) return feature.split(this.notation.Spacer).filter(item => item);
    return [...feature.normalize("NFC").replaceAll(" ", "·")];
  }

  // find returns every match of a feature, overlapping ones too, as they are counted.
  find(feature) {
    const wanted = this.items(feature).map(item => this.accepted(item)), hits = [];
    if (wanted.length == 0) return hits;
    const {stream, symbol, firstMark, ends} = this, first = wanted[0], opens = new Uint8Array(this.pieces.length);
    for (let piece = 0; piece < opens.length; piece++) {
      for (let mark = firstMark[piece]; mark < firstMark[piece + 1]; mark++) opens[piece] |= first[symbol[mark]];
    }
    for (let excerpt = 0, at = 0; excerpt < ends.length; excerpt++) {
      for (const end = ends[excerpt]; at < end; at++) {
        if (!opens[stream[at]]) continue;
        for (let mark = firstMark[stream[at]]; mark < firstMark[stream[at] + 1]; mark++) {
          const hit = first[symbol[mark]] && this.follow(wanted, excerpt, at, mark);
          if (hit) hits.push(hit);
        }
      }
    }
    return hits;
  }

  // follow returns the match that starts at a mark, if there is one.
  follow(wanted, excerpt, at, mark) {
    let last = at, lastMark = mark;
    for (let i = 1; i < wanted.length; i++) {
      for (lastMark++; lastMark == this.firstMark[this.stream[last] + 1]; lastMark = this.firstMark[this.stream[last]]) {
        if (++last == this.ends[excerpt]) return null;
      }
      if (!wanted[i][this.symbol[lastMark]]) return null;
    }
    return {excerpt, at, from: this.from[mark], last, to: this.to[lastMark]};
  }

  text(from, to) {
    let text = "";
    for (let at = from; at < to; at++) text += this.pieces[this.stream[at]];
    return text;
  }

  // line returns a match with so many pieces of context on either side.
  line({excerpt, at, from, last, to}, reach) {
    const covered = this.text(at, last + 1), end = covered.length - this.pieces[this.stream[last]].length + to;
    return {
      left: this.text(Math.max(this.start(excerpt), at - reach), at) + covered.slice(0, from),
      match: covered.slice(from, end),
      right: covered.slice(end) + this.text(last + 1, Math.min(this.ends[excerpt], last + 1 + reach)),
    };
  }

  // sorted orders matches by their neighbours on one side, the nearest first.
  sorted(hits, side, collator) {
    const keyed = hits.map(hit => {
      const words = this.line(hit, 6)[side].match(/[\p{L}\p{M}\p{N}']+/gu) ?? [];
      return {hit, key: (side == "left" ? words.reverse() : words).join(" ")};
    });
    return keyed.sort((a, b) => collator.compare(a.key, b.key)).map(({hit}) => hit);
  }
}

