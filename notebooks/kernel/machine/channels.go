package machine

import (
	"reflect"

	"github.com/goplus/ixgo"
)

// stopSignal returns the channel that wakes the calling goroutine when it is
// stopped. Left waiting, it would take a value that a later cell sends.
func (rs *routines) stopSignal() chan struct{} {
	if r := rs.current(); r != nil {
		return r.signal
	}
	return nil
}

func (rs *routines) await(operation reflect.SelectCase) (reflect.Value, bool) {
	for {
		stop := reflect.SelectCase{Dir: reflect.SelectRecv, Chan: reflect.ValueOf(rs.stopSignal())}
		if chosen, value, ok := reflect.Select([]reflect.SelectCase{operation, stop}); chosen == 0 {
			return value, ok
		}
		rs.poll()
	}
}

func (rs *routines) send(c call) {
	channel := reflect.ValueOf(c.arg(0))
	if value := retype(reflect.ValueOf(c.arg(1)), channel.Type().Elem()); !channel.TrySend(value) {
		rs.await(reflect.SelectCase{Dir: reflect.SelectSend, Chan: channel, Send: value})
	}
}

func (rs *routines) receiver(commaOk bool) hook {
	return func(c call) {
		channel := reflect.ValueOf(c.arg(0))
		value, ok := channel.TryRecv()
		if !value.IsValid() {
			value, ok = rs.await(reflect.SelectCase{Dir: reflect.SelectRecv, Chan: channel})
		}
		if commaOk {
			c.returns(ixgo.Tuple{value.Interface(), ok})
		} else {
			c.returns(value.Interface())
		}
	}
}
