// Types, methods and interfaces whose values outlive the cell that made them.
package main

import (
	"bytes"
	"container/heap"
	"container/list"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"sync"
	"sync/atomic"
)

type Register int

const (
	Formal Register = iota + 1
	Informal
)

var registers = map[any][]any{Formal: {Informal}}

func (r Register) String() string { return [...]string{"?", "vous", "tu"}[r] }

type shape interface{ area() float64 }

var total = func(shapes ...shape) (sum float64) {
	for _, s := range shapes {
		sum += s.area()
	}
	return sum
}

type square struct{ side float64 }

var isSquare = func(x any) bool { _, ok := x.(square); return ok }

var makeSquare = func() any { return square{5} }

func (s square) area() float64 { return s.side * s.side }

func (s square) String() string { return "□" }

type circle struct{ r float64 }

func (c *circle) area() float64 { return 3 * c.r * c.r }

type framed struct {
	name string
	circle
}

type boxed struct{ shape }

type Set struct{ members map[string]bool }

func (s Set) String() string { return fmt.Sprint("set of ", len(s.members)) }

func (s *Set) Add(word string) { s.members[word] = true }

type Words []string

type Stack[T any] struct{ items []T }

func (s *Stack[T]) Push(x T) { s.items = append(s.items, x) }

func (s Stack[T]) String() string { return fmt.Sprint("stack", s.items) }

type Pair[K comparable, V any] struct {
	Key   K
	Value V
}

func pair[K comparable, V any](k K, v V) Pair[K, V] { return Pair[K, V]{k, v} }

type Missing struct{ word string }

var ErrWee error = &Missing{"wee"}

func (m *Missing) Error() string { return "no " + m.word }

type queue []int

func (q queue) Len() int           { return len(q) }
func (q queue) Less(i, j int) bool { return q[i] < q[j] }
func (q queue) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *queue) Push(x any)        { *q = append(*q, x.(int)) }
func (q *queue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}

type shouting struct{ io.Reader }

func (s shouting) Read(p []byte) (int, error) {
	n, err := s.Reader.Read(p)
	copy(p, strings.ToUpper(string(p[:n])))
	return n, err
}

type page struct{ *bytes.Buffer }

type draft struct{ strings.Builder }

func kind(x any) string {
	switch x := x.(type) {
	case Words:
		return "words"
	case []string:
		return "strings"
	case shape:
		return fmt.Sprint("shape ", x.area())
	case nil:
		return "nil"
	}
	return fmt.Sprintf("%T", x)
}

func key() any {
	type private struct{}
	return private{}
}

func main() {
	fmt.Println(registers, registers[Formal], Informal)
	shapes := []shape{square{2}, &square{3}, &circle{1}, &framed{"f", circle{2}}, boxed{square{1}}}
	fmt.Println(total(shapes...), isSquare(square{}), isSquare(shapes[1]), makeSquare())
	set := Set{map[string]bool{}}
	set.Add("aye")
	var named fmt.Stringer = Set{}
	fmt.Println(set, &set, named)
	fmt.Println(kind(Words{}), kind([]string{}), kind(shapes[3]), kind(nil), kind(pair("a", Formal)))
	var stack Stack[Register]
	stack.Push(Formal)
	push := stack.Push
	push(Informal)
	var anything any = stack
	_, same := anything.(Stack[Register])
	fmt.Println(anything, same, reflect.TypeOf(anything))
	err := fmt.Errorf("lookup: %w", ErrWee)
	missing, found := errors.AsType[*Missing](err)
	fmt.Println(err, errors.Is(err, ErrWee), missing.word, found)
	q := &queue{5, 2, 8}
	heap.Init(q)
	heap.Push(q, 1)
	fmt.Println(heap.Pop(q), heap.Pop(q), *q)
	loud, _ := io.ReadAll(shouting{strings.NewReader("och")})
	fmt.Println(string(loud))
	var cache struct {
		sync.Mutex
		sets map[string]Set
	}
	cache.Lock()
	cache.sets = map[string]Set{"a": set}
	cache.Unlock()
	rows := []struct {
		word string
		n    int
	}{{"a", 1}}
	rows = append(rows, rows[0])
	rows[1].n++
	fmt.Printf("%+v %v\n", rows, cache.sets)
	var wrapped shape = &struct{ square }{square{4}}
	fmt.Println(wrapped.area())
	var d draft
	fmt.Fprint(&d, page{bytes.NewBufferString("leaf")})
	fmt.Println(d.String())
	k := key()
	fmt.Println(k == key())
	var latest atomic.Pointer[Set]
	latest.Store(&set)
	chain := list.New()
	chain.PushBack(latest.Load())
	fmt.Println(chain.Front().Value)
	array := [3]int{1, 2, 3}
	copied, pointer := array, &array
	pointer[0], array[1] = array[1], pointer[0]
	fmt.Println(array, copied)
}
