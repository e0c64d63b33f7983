package input

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/isogloss/isogloss/pkg/file/atomicfile"
)

const (
	attempts = 3
	// stall is how long a server may send nothing before an attempt is given up.
	stall = 30 * time.Second
)

var errRefused = errors.New("the server refused")

func (s Store) download(ctx context.Context, file Listed) error {
	pause := cmp.Or(s.Pause, time.Second)
	for attempt := 1; ; attempt++ {
		err := s.attempt(ctx, file)
		if err == nil || attempt == attempts || errors.Is(err, errRefused) {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pause):
			pause *= 2
		}
	}
}

func (s Store) attempt(ctx context.Context, file Listed) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(stall, func() { cancel(errors.New("the server stopped sending")) })
	defer watchdog.Stop()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, file.URL, nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	switch status := response.StatusCode; {
	case status == http.StatusOK:
	case status < http.StatusInternalServerError && status != http.StatusTooManyRequests:
		return fmt.Errorf("%w: %s", errRefused, response.Status)
	default:
		return fmt.Errorf("the server answered %s", response.Status)
	}
	return s.save(file, io.TeeReader(response.Body, postponer{watchdog}))
}

// save keeps a download only if it is the pinned file.
func (s Store) save(file Listed, body io.Reader) error {
	path := filepath.Join(s.Downloads, file.Name())
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	pending, err := atomicfile.Create(path, 0o666)
	if err != nil {
		return err
	}
	defer pending.Discard()
	if s.Progress != nil {
		progress := s.Progress(file.Name(), file.Bytes)
		defer progress.Close()
		body = io.TeeReader(body, progress)
	}
	hash := sha256.New()
	if _, err := io.Copy(io.MultiWriter(pending, hash), io.LimitReader(body, file.Bytes)); err != nil {
		return err
	}
	if sum := fmt.Sprintf("%x", hash.Sum(nil)); sum != file.SHA256 {
		return fmt.Errorf("what arrived has the SHA-256 %s, not the pinned %s", sum, file.SHA256)
	}
	return pending.Commit()
}

// postponer puts off a watchdog whenever bytes arrive.
type postponer struct{ watchdog *time.Timer }

func (p postponer) Write(data []byte) (int, error) {
	p.watchdog.Reset(stall)
	return len(data), nil
}
