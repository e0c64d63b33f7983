package input

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"time"

	"github.com/hashicorp/go-retryablehttp"

	"github.com/isogloss/isogloss/internal/file/atomicfile"
	"github.com/isogloss/isogloss/internal/file/checksum"
)

const (
	retries = 3
	// stall is how long a server may send nothing before an attempt is given up.
	stall = 30 * time.Second
	// patience is the longest Retry-After that is waited for.
	patience = 2 * time.Minute
)

// download keeps a file in memory until it is whole and verified, so that a process
// that is killed meanwhile leaves nothing on the disk.
func (s Store) download(ctx context.Context, file Listed) error {
	request, err := retryablehttp.NewRequestWithContext(ctx, http.MethodGet, file.URL, nil)
	if err != nil {
		return err
	}
	var data []byte
	request.SetResponseHandler(func(response *http.Response) (err error) {
		if response.StatusCode == http.StatusOK {
			data, err = s.receive(file, response.Body)
		}
		return err
	})
	response, err := s.client().Do(request)
	if response != nil {
		defer response.Body.Close()
	}
	if err != nil {
		return err
	}
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the server answered %s", response.Status)
	}
	return atomicfile.Write(filepath.Join(s.Downloads, file.Name()), data, 0o666)
}

func (s Store) client() *retryablehttp.Client {
	client := retryablehttp.NewClient()
	client.Logger, client.ErrorHandler = nil, retryablehttp.PassthroughErrorHandler
	client.RetryMax, client.RetryWaitMin = retries, cmp.Or(s.Pause, time.Second)
	client.HTTPClient.Transport.(*http.Transport).ResponseHeaderTimeout = stall
	client.CheckRetry = func(ctx context.Context, response *http.Response, err error) (bool, error) {
		if wait := client.Backoff(0, 0, 0, response); wait > patience {
			return false, fmt.Errorf("the server answered %s, and asks to try again in %s", response.Status, wait.Round(time.Second))
		}
		return retryablehttp.DefaultRetryPolicy(ctx, response, err)
	}
	return client
}

// receive returns a body only if it is the pinned file.
func (s Store) receive(file Listed, body io.ReadCloser) ([]byte, error) {
	watchdog := time.AfterFunc(stall, func() { _ = body.Close() })
	var data bytes.Buffer
	out := io.MultiWriter(&data, postponer{watchdog})
	if s.Progress != nil {
		progress := s.Progress(file.Name(), file.Bytes)
		defer progress.Close()
		out = io.MultiWriter(out, progress)
	}
	_, err := io.Copy(out, io.LimitReader(body, file.Bytes))
	if !watchdog.Stop() {
		return nil, errors.New("the server stopped sending")
	}
	if sum := checksum.Bytes(data.Bytes()); err == nil && sum != file.SHA256 {
		err = fmt.Errorf("what arrived has the SHA-256 %s, not the pinned %s", sum, file.SHA256)
	}
	return data.Bytes(), err
}

// postponer puts off a watchdog whenever bytes arrive.
type postponer struct{ watchdog *time.Timer }

func (p postponer) Write(data []byte) (int, error) {
	p.watchdog.Reset(stall)
	return len(data), nil
}
