// One library's list of 30 items, chosen by the page's `data-widget`. It tells each choice.
import { Autocomplete, MenuItem, Select as MuiSelect, TextField } from '@mui/material';
import { createRoot } from 'react-dom/client';
import Select from 'react-select';
import AsyncSelect from 'react-select/async';

const items = Array.from({ length: 30 }, (_, at) => `Item ${30 - at}`);
const options = items.map((label) => ({ label, value: label }));
const tell = (value) => window.tell(value);
const common = { 'aria-label': 'Item', onChange: ({ value }) => tell(value) };
const load = (text, done) => void setTimeout(done, 200, options.filter(({ label }) => label.includes(text)));

const widgets = {
  'react-select': <Select {...common} options={options} />,
  'react-select with no search': <Select {...common} options={options} isSearchable={false} />,
  'react-select that loads': <AsyncSelect {...common} loadOptions={load} />,
  'react-select of many': <Select {...common} options={options} isMulti onChange={(all) => tell(all.map(({ value }) => value))} />,
  'MUI Select': (
    <MuiSelect defaultValue="Item 30" onChange={({ target }) => tell(target.value)}>
      {items.map((item) => <MenuItem key={item} value={item}>{item}</MenuItem>)}
    </MuiSelect>
  ),
  'MUI Autocomplete': (
    <Autocomplete options={items} onChange={(_, item) => tell(item)} renderInput={(props) => <TextField {...props} label="Item" />} />
  ),
};

const shell = document.getElementById('shell');
createRoot(shell).render(widgets[shell.dataset.widget]);
