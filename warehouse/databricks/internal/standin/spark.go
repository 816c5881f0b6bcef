// Package standin is a warehouse for tests: Apache Spark's Thrift server with Delta Lake,
// behind a [Proxy] that makes it look like Databricks to the real driver, and that can
// be told to fail. Both listen on loopback only.
package standin

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/apache/thrift/lib/go/thrift"
)

const startTimeout = 10 * time.Minute

var sparkSettings = []string{
	"spark.log.level=WARN",
	"spark.sql.catalogImplementation=in-memory",
	"spark.sql.session.timeZone=UTC",
	"spark.sql.geospatial.enabled=true",
	"spark.sql.shuffle.partitions=4",
}

// tethered runs its arguments, and kills them when its input closes, so that
// Spark can't outlive a test that panics.
const tethered = `exec 3<&0; (read -r _ <&3; kill -9 $$) & exec "$@"`

// Spark is a running Thrift server. It is in binary mode, since its HTTP mode
// listens on every interface.
type Spark struct {
	address string
	metrics string // the URL of its monitoring API
	dir     string
	tether  io.Closer
	exited  chan struct{}
	idle    chan net.Conn // kept, because Spark ends a session with the connection that opened it
	session value
}

// StartSpark starts the Spark in home, with an empty catalog in a temporary folder.
func StartSpark(ctx context.Context, home string) (*Spark, error) {
	port, portErr := freePort()
	metricsPort, metricsErr := freePort()
	err := errors.Join(requireDelta(home), portErr, metricsErr)
	if err != nil {
		return nil, err
	}
	s := &Spark{
		address: net.JoinHostPort("127.0.0.1", port), metrics: "http://127.0.0.1:" + metricsPort + "/api/v1",
		exited: make(chan struct{}), idle: make(chan net.Conn, 256),
	}
	if s.dir, err = os.MkdirTemp("", "skewscope-spark-"); err != nil {
		return nil, err
	}
	if err := s.launch(home, port, metricsPort); err != nil {
		return nil, errors.Join(err, os.RemoveAll(s.dir))
	}
	if err := s.await(ctx); err != nil {
		output, _ := os.ReadFile(filepath.Join(s.dir, "spark.log"))
		return nil, errors.Join(fmt.Errorf("no answer from Spark: %w\n%s", err, output[max(0, len(output)-2000):]), s.Stop())
	}
	return s, nil
}

func freePort() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	defer listener.Close()
	_, port, err := net.SplitHostPort(listener.Addr().String())
	return port, err
}

func (s *Spark) launch(home, port, metricsPort string) error {
	output, err := os.Create(filepath.Join(s.dir, "spark.log"))
	if err != nil {
		return err
	}
	defer output.Close()
	args := []string{
		"-c", tethered, "sh", filepath.Join(home, "bin", "spark-submit"),
		"--master", "local[2]", "--driver-memory", "3g",
		"--driver-java-options", "-XX:+UseParallelGC -Djava.io.tmpdir=.",
		"--class", "org.apache.spark.sql.hive.thriftserver.HiveThriftServer2",
	}
	for _, setting := range slices.Concat(sparkSettings, deltaSettings, metricsSettings(metricsPort)) {
		args = append(args, "--conf", setting)
	}
	args = append(args,
		"spark-internal",
		"--hiveconf", "hive.server2.thrift.bind.host=127.0.0.1",
		"--hiveconf", "hive.server2.thrift.port="+port,
		"--hiveconf", "hive.server2.authentication=NOSASL",
		"--hiveconf", "hive.server2.enable.doAs=false",
		"--hiveconf", "hive.server2.long.polling.timeout=1000ms",
		"--hiveconf", "hive.exec.scratchdir="+filepath.Join(s.dir, "scratch"),
	)
	cmd := exec.Command("sh", args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = s.dir, output, output
	cmd.Env = append(os.Environ(), "SPARK_HOME="+home, "SPARK_LOCAL_IP=127.0.0.1")
	if s.tether, err = cmd.StdinPipe(); err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	go func() {
		_ = cmd.Wait() // it only ever ends by being killed, or with the reason in its log
		close(s.exited)
	}()
	return nil
}

// await opens the session that Exec uses, as soon as Spark listens.
func (s *Spark) await(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	for {
		if first, err := s.openSession(); err == nil {
			// The first session to close starts Hive's metastore, which takes longer than a client waits.
			if _, err := s.call(CloseSession, record{closeSession: first}); err != nil {
				return err
			}
			s.session, err = s.openSession()
			return err
		}
		select {
		case <-time.After(250 * time.Millisecond):
		case <-s.exited:
			return errors.New("it exited")
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (s *Spark) openSession() (value, error) {
	opened, err := s.call(OpenSession, record{openClientProtocol: i32(hiveProtocolV10)})
	if err != nil {
		return value{}, err
	}
	return opened[openedSession], failure(opened)
}

// Stop kills Spark and removes its folder.
func (s *Spark) Stop() error {
	_ = s.tether.Close() // already closed if Spark has exited
	<-s.exited
	return os.RemoveAll(s.dir)
}

// Exec runs a statement to its end, bypassing any proxy.
func (s *Spark) Exec(statement string) error { return s.execIn(s.session, statement) }

// ExecWith is Exec in a session of its own, so that a setting such as "a.b = 1" reaches no other statement.
func (s *Spark) ExecWith(setting, statement string) error {
	session, err := s.openSession()
	if err != nil {
		return err
	}
	if err = s.execIn(session, "SET "+setting); err == nil {
		err = s.execIn(session, statement)
	}
	_, closeErr := s.call(CloseSession, record{closeSession: session})
	return errors.Join(err, closeErr)
}

func (s *Spark) execIn(session value, statement string) error {
	response, err := s.call(Execute, record{executeSession: session, executeStatement: text(statement)})
	if err != nil {
		return err
	}
	return failure(response)
}

func (s *Spark) call(method string, request record) (response record, err error) {
	var conn net.Conn
	select {
	case conn = <-s.idle:
	default:
		if conn, err = net.Dial("tcp", s.address); err != nil {
			return nil, err
		}
	}
	var reply message
	if _, err = conn.Write(message{method: method, kind: thrift.CALL, body: request}.encode()); err == nil {
		reply, err = readMessage(context.Background(), conn)
	}
	if err == nil && reply.kind != thrift.REPLY {
		err = fmt.Errorf("%s was not understood by Spark", method)
	}
	if err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	s.idle <- conn
	return reply.body, nil
}

func failure(response record) error {
	if status := response[fieldStatus].record(); status[statusCode].int() >= statusError {
		return errors.New(status[statusMessage].text())
	}
	return nil
}
