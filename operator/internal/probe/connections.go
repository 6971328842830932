package probe

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
)

const (
	connectionsGauge = "microblog_gateway_connections"
	maxMetricsPage   = 1 << 20
)

// Connections reads how many sockets one gateway holds, from the admin port at address.
func (c *Client) Connections(ctx context.Context, address string) (int64, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	url := "http://" + address + "/metrics"
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return 0, err
	}
	response, err := c.transport.RoundTrip(request)
	if err != nil {
		return 0, fmt.Errorf("GET %s: %w", url, withoutAddresses(err))
	}
	defer response.Body.Close()

	for lines := bufio.NewScanner(io.LimitReader(response.Body, maxMetricsPage)); lines.Scan(); {
		value, found := strings.CutPrefix(lines.Text(), connectionsGauge+" ")
		if count, err := strconv.ParseFloat(value, 64); found && err == nil {
			return int64(count), nil
		}
	}
	return 0, fmt.Errorf("GET %s: status %d with no %s", url, response.StatusCode, connectionsGauge)
}
