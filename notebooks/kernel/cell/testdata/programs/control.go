// Closures, defer, recover, goroutines and channels across cells.
package main

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"time"
)

func even(n int) bool { return n == 0 || odd(n-1) }

func odd(n int) bool { return n != 0 && even(n-1) }

func catch(err *error) {
	if r := recover(); r != nil {
		_, fault := r.(runtime.Error)
		*err = fmt.Errorf("%v (%t)", r, fault)
	}
}

func try(f func()) (err error) {
	defer catch(&err)
	f()
	return nil
}

func counter() (func() int, func()) {
	n := 0
	return func() int { n++; return n }, func() { n = 0 }
}

type worker interface{ work(chan<- string) }

type named string

func (n named) work(out chan<- string) { out <- string(n) }

func depth(n int) int {
	if n == 0 {
		return 0
	}
	return 1 + depth(n-1)
}

func main() {
	fmt.Println(even(10), odd(10), depth(100_000))
	var none map[string]int
	var nowhere *struct{ n int }
	zero := 0
	fmt.Println(try(func() { none["a"] = 1 }))
	fmt.Println(try(func() { fmt.Println(nowhere.n) }))
	fmt.Println(try(func() { nowhere.n = 1 }))
	fmt.Println(try(func() { *nowhere = struct{ n int }{} }), try(func() { var f func(); f() }), try(func() { var w worker; w.work(nil) }))
	fmt.Println(try(func() { fmt.Println(1 / zero) }))
	fmt.Println(try(func() { _ = []int{}[zero] }))
	fmt.Println(try(func() { panic(errors.New("own")) }))
	handler := func() { fmt.Println("recovered", recover()) }
	func() {
		defer handler()
		defer func() { handler() }()
		panic("far")
	}()
	next, reset := counter()
	next()
	fmt.Println(next())
	reset()
	fmt.Println(next())
	var funcs []func() int
	for i := 0; i < 3; i++ {
		funcs = append(funcs, func() int { return i * zero })
	}
	zero = 10
	fmt.Println(funcs[1](), funcs[2]())
	jobs, results := make(chan int), make(chan int, 8)
	var wg sync.WaitGroup
	for range 2 {
		wg.Go(func() {
			for job := range jobs {
				results <- job * job
			}
		})
	}
	for i := range 4 {
		jobs <- i
	}
	close(jobs)
	wg.Wait()
	close(results)
	sum := 0
	for r := range results {
		sum += r
	}
	_, open := <-results
	fmt.Println(sum, open)
	var w worker = named("Morag")
	out := make(chan string)
	go w.work(out)
	go named("Ailsa").work(out)
	first, second := <-out, <-out
	fmt.Println(min(first, second), max(first, second))
	ctx, cancel := context.WithTimeout(context.Background(), time.Millisecond)
	select {
	case name := <-out:
		fmt.Println(name)
	case <-ctx.Done():
		fmt.Println(ctx.Err())
	}
	cancel()
	var small uint8 = 250
	small += 10
	const huge = 1 << 70
	fmt.Println(small, huge>>68, -7/2, -7%2, min(time.Second, time.Minute), float32(0.1)+0.2)
	share := 0.05
	switch {
	case share > 0.8, share < 0.1:
		fmt.Print("extreme ")
		fallthrough
	default:
		fmt.Println("share")
	}
outer:
	for i, letter := range "née" {
		for range 2 {
			if letter == 'é' {
				continue outer
			}
			fmt.Print(i)
		}
	}
}
