// Socket.IO with its defaults, over WebSocket. A POST's events go to everybody, or to their footballers' rooms.
const { createServer } = require("node:http");
const { Server } = require("socket.io");

const http = createServer((request, response) => {
  const parts = [];
  request.on("data", (part) => parts.push(part));
  request.on("end", () => {
    const events = JSON.parse(Buffer.concat(parts));
    const isForAll = events.some((event) => event.type !== "action" && event.type !== "clock");
    const rooms = events.flatMap((event) => event.footballer ?? []);
    if (request.url.endsWith("/everybody") || isForAll) io.emit("update", events);
    else if (rooms.length) io.to(rooms).emit("update", events);
    response.end("{}");
  });
});
// The clients are bare sockets that answer no ping.
const io = new Server(http, { pingInterval: 600_000 });
io.on("connection", (socket) => socket.join(socket.handshake.auth.rooms));
http.listen({ host: "127.0.0.1", port: Number(process.argv[2]), backlog: 8192 });
