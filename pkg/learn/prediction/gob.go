package prediction

import (
	"encoding/binary"
	"errors"
)

// Records is a list that encoding/gob stores in a fraction of the time, and reads without a
// copy of each string.
type Records []Record

func (r *Record) texts() [5]*string {
	return [5]*string{&r.Sample, &r.Label, &r.Predicted, &r.Document, &r.Unit}
}

// GobEncode implements gob.GobEncoder.
func (records Records) GobEncode() ([]byte, error) {
	out := binary.AppendVarint(make([]byte, 0, 40*len(records)), int64(len(records)))
	for i := range records {
		r, fold := &records[i], 2*int64(records[i].Fold)
		if r.Pooled {
			fold++
		}
		out = binary.AppendVarint(binary.AppendVarint(out, r.Seed), fold)
		for _, text := range r.texts() {
			out = append(binary.AppendVarint(out, int64(len(*text))), *text...)
		}
	}
	return out, nil
}

// GobDecode implements gob.GobDecoder.
func (records *Records) GobDecode(data []byte) (err error) {
	all, at := string(data), 0
	next := func(isLength bool) int64 {
		number, size := binary.Varint(data[at:])
		if size <= 0 || isLength && uint64(number) > uint64(len(data)-at-size) {
			err = errors.New("the predictions are cut short")
			return 0
		}
		at += size
		return number
	}
	*records = make(Records, next(true))
	for i := range *records {
		r := &(*records)[i]
		r.Seed = next(false)
		fold := next(false)
		r.Fold, r.Pooled = int(fold>>1), fold&1 == 1
		for _, text := range r.texts() {
			length := int(next(true))
			*text, at = all[at:at+length], at+length
		}
	}
	return err
}
