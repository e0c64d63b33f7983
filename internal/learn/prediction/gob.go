package prediction

import (
	"cmp"
	"encoding/binary"
	"errors"
	"math"

	"github.com/isogloss/isogloss/pkg/text/token"
)

// Records is a list that encoding/gob stores in a fraction of the time, and reads without a
// copy of each string.
type Records []Record

// recurring returns the texts that are spelled out only the first time.
func (r *Record) recurring() [4]*string {
	return [4]*string{&r.Sample, &r.Stratum, &r.Label, &r.Predicted}
}

// The flags that stand below the fold.
const (
	pooled = 1 << iota
	ownUnit
	numeric
	probable
	oneFold
)

// GobEncode implements gob.GobEncoder.
func (records Records) GobEncode() ([]byte, error) {
	out := binary.AppendVarint(make([]byte, 0, 20*len(records)), int64(len(records)))
	spell := func(text string) { out = append(binary.AppendVarint(out, int64(len(text))), text...) }
	var known token.Index
	for i := range records {
		r, fold := &records[i], oneFold*int64(records[i].Fold)
		if r.Pooled {
			fold |= pooled
		}
		if r.Unit == r.Document {
			fold |= ownUnit
		}
		if r.Numeric != nil {
			fold |= numeric
		}
		if r.Probability > 0 {
			fold |= probable
		}
		out = binary.AppendVarint(binary.AppendVarint(out, r.Seed), fold)
		if r.Probability > 0 {
			out = binary.AppendVarint(out, int64(math.Float32bits(r.Probability)))
		}
		if r.Numeric != nil {
			out, _ = binary.Append(out, binary.LittleEndian, r.Numeric) // its size is fixed
		}
		if spell(r.Document); fold&ownUnit == 0 {
			spell(r.Unit)
		}
		for _, text := range r.recurring() {
			before := len(known.Strings)
			if out = binary.AppendVarint(out, int64(known.ID(*text))); len(known.Strings) > before {
				spell(*text)
			}
		}
	}
	return out, nil
}

// GobDecode implements gob.GobDecoder.
func (records *Records) GobDecode(data []byte) error {
	d := decoder{data: data, all: string(data)}
	var known []string
	*records = make(Records, d.upTo(len(data)))
	for i := range *records {
		r := &(*records)[i]
		r.Seed = d.number()
		fold := d.number()
		if fold&probable != 0 {
			r.Probability = math.Float32frombits(uint32(d.number()))
		}
		if fold&numeric != 0 {
			r.Numeric = &Numeric{}
			size, err := binary.Decode(data[d.at:], binary.LittleEndian, r.Numeric)
			d.at, d.err = d.at+size, cmp.Or(d.err, err)
		}
		r.Fold, r.Pooled, r.Document = int(fold&^(oneFold-1)/oneFold), fold&pooled != 0, d.text()
		if r.Unit = r.Document; fold&ownUnit == 0 {
			r.Unit = d.text()
		}
		for _, text := range r.recurring() {
			number := d.upTo(len(known))
			if number == len(known) {
				known = append(known, d.text())
			}
			*text = known[number]
		}
	}
	return d.err
}

type decoder struct {
	data []byte
	all  string
	at   int
	err  error
}

var errCutShort = errors.New("the predictions are cut short")

func (d *decoder) number() int64 {
	number, size := binary.Varint(d.data[d.at:])
	if size <= 0 {
		d.err = errCutShort
		return 0
	}
	d.at += size
	return number
}

func (d *decoder) upTo(most int) int {
	if number := d.number(); uint64(number) <= uint64(most) {
		return int(number)
	}
	d.err = errCutShort
	return 0
}

func (d *decoder) text() string {
	length := d.upTo(len(d.all))
	if d.at+length > len(d.all) {
		d.err = errCutShort
		return ""
	}
	d.at += length
	return d.all[d.at-length : d.at]
}
