// Socket.IO with its defaults, over WebSocket. A POST's JSON is broadcast to every client.
const { createServer } = require("node:http");
const { Server } = require("socket.io");

const http = createServer((request, response) => {
  const parts = [];
  request.on("data", (part) => parts.push(part));
  request.on("end", () => {
    io.emit("update", JSON.parse(Buffer.concat(parts)));
    response.end("{}");
  });
});
// The clients are bare sockets that answer no ping.
const io = new Server(http, { pingInterval: 600_000 });
http.listen({ host: "127.0.0.1", port: Number(process.argv[2]), backlog: 8192 });
