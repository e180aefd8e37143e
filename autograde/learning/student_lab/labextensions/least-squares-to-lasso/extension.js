// The course's JupyterLab extension. It needs no build: JupyterLab asks only for an object with
// `init`, which is handed its shared modules, and `get`, which gives the plugin.
(() => {
  const NAME = "least-squares-to-lasso";
  const LABEL = "Check my work";
  let saving = false;
  let shared, CodeCell, Dialog, ServerConnection, ToolbarButton, Widget;

  async function load(name) {
    const [provider] = Object.values(shared[name]);
    return (await provider.get())();
  }

  // A kernel sees only what is run. With the page's code beside each request, it can also tell what
  // has not been run, or has changed since. autograde/learning/kernel.py reads this.
  function sendThePage() {
    const execute = CodeCell.execute;
    CodeCell.execute = (cell, session, metadata) => {
      const code = cell.parent?.widgets?.filter((other) => other.model?.type === "code");
      const course = code?.includes(cell) && {
        cells: code.map((other) => other.model.sharedModel.getSource()),
        at: code.indexOf(cell),
      };
      return execute(cell, session, course ? { ...metadata, course } : metadata);
    };
  }

  // plotly guesses the width of a figure that is drawn off the screen, and corrects it under the
  // mouse at the slider's first move. Have it measure as the figure comes into view instead.
  function refitSliders(notebook) {
    notebook.node.addEventListener(
      "contentvisibilityautostatechange",
      ({ target, skipped }) => {
        const cell = !skipped && notebook.widgets.find(({ node }) => node === target);
        const outputs = (cell?.outputArea?.widgets ?? []).flatMap((row) => row.widgets ?? []);
        for (const output of outputs) if (output.hasClass("jp-RenderedPlotly")) output.update();
      },
      true,
    );
  }

  async function fetchSummary(app, path) {
    const settings = app.serviceManager.serverSettings;
    const request = { method: "POST", body: JSON.stringify({ path }) };
    const url = `${settings.baseUrl}course/check`;
    const reply = await ServerConnection.makeRequest(url, request, settings);
    if (!reply.ok) throw await ServerConnection.ResponseError.create(reply);
    return (await reply.json()).html;
  }

  async function goTo(app, { path, cell }) {
    const panel = await app.commands.execute("docmanager:open", { path });
    await panel.context.ready;
    await panel.revealed;
    const at = panel.content.widgets.findIndex(({ model }) =>
      [model.id, model.getMetadata("nbgrader")?.grade_id].includes(cell),
    );
    if (at < 0) return;
    panel.content.activeCellIndex = at;
    // The cells above take their true heights only as they are drawn, so scroll until it is still.
    const top = () => panel.content.widgets[at].node.getBoundingClientRect().top;
    for (let tries = 0, still = 0; tries < 30 && still < 3; tries++) {
      const before = top();
      await panel.content.scrollToItem(at, "center");
      await new Promise((done) => setTimeout(done, 100));
      still = top() === before ? still + 1 : 0;
    }
  }

  async function check(app, panel) {
    // Saving comes first, since it may need a dialog of its own. JupyterLab reports a failure.
    if (saving) return;
    saving = true;
    const open = new Set([...app.shell.widgets("main")].map((widget) => widget.context));
    const unsaved = [...open].filter((context) => context?.model.dirty);
    await Promise.all(unsaved.map((context) => context.save())).finally(() => (saving = false));
    const body = new Widget();
    body.node.textContent = "Running your saved work from the top, in a new process…";
    const buttons = [Dialog.okButton({ label: "Close" })];
    const dialog = new Dialog({ title: LABEL, body, buttons });
    body.node.addEventListener("click", (event) => {
      const link = event.target.closest("a[data-path]");
      if (!link) return;
      event.preventDefault();
      dialog.reject();
      goTo(app, link.dataset);
    });
    // The second half of a double click lands beside the dialog, where it would dismiss it.
    const hold = (event) => event.target === dialog.node && event.stopImmediatePropagation();
    dialog.node.addEventListener("click", hold, true);
    // Focus goes back to the notebook, or Shift+Enter would press the button again.
    dialog.launch().then(() => app.shell.currentWidget?.activate());
    try {
      body.node.innerHTML = await fetchSummary(app, panel.context.path);
    } catch (error) {
      body.node.textContent = `Not checked. ${error.message}`;
    }
    dialog.node.removeEventListener("click", hold, true);
  }

  async function activate(app) {
    ({ CodeCell } = await load("@jupyterlab/cells"));
    ({ Dialog, ToolbarButton } = await load("@jupyterlab/apputils"));
    ({ ServerConnection } = await load("@jupyterlab/services"));
    ({ Widget } = await load("@lumino/widgets"));
    sendThePage();
    app.docRegistry.addWidgetExtension("Notebook", {
      createNew(panel) {
        refitSliders(panel.content);
        const tooltip = "Save, run your work from a clean start, and show what passes";
        const button = new ToolbarButton({ label: LABEL, tooltip, onClick: () => check(app, panel) });
        panel.toolbar.insertAfter("cellType", NAME, button) || panel.toolbar.addItem(NAME, button);
      },
    });
  }

  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB[NAME] = {
    init: (modules) => (shared = modules),
    get: async () => () => ({ id: `${NAME}:check`, autoStart: true, activate }),
  };
})();
