SwaggerUIBundle({
  url: new URL("../v1/openapi.json", document.currentScript.src).pathname,
  dom_id: "#reference",
  deepLinking: true,
  // Drawing every schema at once takes seconds.
  defaultModelsExpandDepth: 0,
  displayOperationId: true,
  // The default would send the document's address to another site.
  validatorUrl: null,
});
